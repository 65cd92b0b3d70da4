/* The modules of a process share its context. They export no symbol, so each has a record in a
 * place where the others can find it. */

struct peer {
    void (*change_context)(const char *name); /* NULL unless the module is running */
    const char *changed_context;              /* NULL until the program sets one */
};

#ifdef _WIN32
#define PEER_SECTION ".fxpeer"
struct peer __fxcov_peer __attribute((section(PEER_SECTION)));
#else
HIDDEN struct peer __fxcov_peer HOT;
#endif

enum visit {
    TELL_CONTEXT,
    ASK_CONTEXT
};

/* The system's part: calls visit_peer() for each module. */
static void visit_peers(enum visit visit);

static void adopt_context(const char *name)
{
    static char changed[FXCOV_CONTEXT_SIZE];
    copy_context(changed, name);
    __fxcov_peer.changed_context = changed;
    change_context(name);
}

static void visit_peer(const struct peer *peer, enum visit visit)
{
    if (!peer || peer == &__fxcov_peer || !peer->change_context)
        return;
    if (visit == TELL_CONTEXT)
        peer->change_context(__fxcov_peer.changed_context);
    else if (peer->changed_context && !__fxcov_peer.changed_context)
        adopt_context(peer->changed_context);
}

void __fxcov_set_context(const char *name)
{
    adopt_context(name);
    visit_peers(TELL_CONTEXT);
}

/* A library may be loaded in the middle of a test. */
static void join_peers(int is_main)
{
    __fxcov_peer.change_context = adopt_context;
    if (!is_main)
        visit_peers(ASK_CONTEXT);
}

static void leave_peers(void)
{
    __fxcov_peer.change_context = NULL;
}

/* How a thread finds its counters on x86-64; fxcov_abi.h shows the instrumented side.
 *
 * The quick way is a word at a fixed distance from the thread pointer. A library that is loaded
 * late may get no such word, and none has it before its constructor runs. Then the way is a table,
 * indexed by the thread id that the system keeps near the thread pointer. Dynamic thread-local
 * storage is no use: its first access calls malloc, which a signal handler must not. */

#define RECENT_COUNT 1024

/* The places are distances from the thread pointer, which is itself at SELF_PLACE. */
#ifdef _WIN32
#define SEGMENT "%gs"
#define SELF_PLACE 0x30
#define THREAD_ID_PLACE 0x48
#define TLS_SLOTS_PLACE 0x1480
#define BEGIN_FUNCTION(name) ".text\n.globl " name "\n" name ":\n"
#define END_FUNCTION(name)
/* The system's own code may use any vector register. 0x7ffe0285 is where every process can read
 * PF_XSAVE_ENABLED, and 0xe7 selects the x87, SSE, AVX and AVX-512 states. */
#define SAVED_BYTES "2688"
#define MOVE_VECTORS(extended, legacy)                                                             \
    "cmpb $0, 0x7ffe0285; je 3f; mov $0xe7, %eax; xor %edx, %edx;" extended " (%rsp); jmp 4f;"     \
    "3:" legacy " (%rsp); 4:\n"
#define SAVE_VECTORS                                                                               \
    "lea 512(%rsp), %rdi; mov $8, %ecx; xor %eax, %eax; rep stosq;" /* the header */               \
        MOVE_VECTORS("xsave64", "fxsave64")
#define RESTORE_VECTORS MOVE_VECTORS("xrstor64", "fxrstor64")
#else
#define SEGMENT "%fs"
#define SELF_PLACE 0
#ifdef __GLIBC__
#define THREAD_ID_PLACE 0x2d0
#else
#define THREAD_ID_PLACE 0x30 /* musl */
#endif
#define BEGIN_FUNCTION(name)                                                                       \
    ".pushsection .text\n.globl " name "\n.hidden " name "\n.type " name ", @function\n" name ":"  \
    "\n"
#define END_FUNCTION(name) ".size " name ", . - " name "\n.popsection\n"
/* Only the runtime's own code runs, which is compiled without AVX. */
#define SAVED_BYTES "512"
#define SAVE_VECTORS "fxsave64 (%rsp)\n"
#define RESTORE_VECTORS "fxrstor64 (%rsp)\n"
#endif

#define QUOTE_TOKENS(tokens) #tokens
#define QUOTE(macro) QUOTE_TOKENS(macro)

HIDDEN intptr_t __fxcov_slot HOT = SELF_PLACE;
HIDDEN intptr_t __fxcov_id_place HOT; /* THREAD_ID_PLACE, once the id has been seen there */
HIDDEN struct claim *__fxcov_recent[RECENT_COUNT];

HIDDEN __attribute((sysv_abi)) uint64_t *__fxcov_attach(const struct __fxcov_unit *unit);

_Static_assert(offsetof(struct claim, owner) == 8 && offsetof(struct claim, anchor) == 16 &&
                   sizeof(struct fxcov_slab) == 512 && offsetof(struct __fxcov_unit, offset) == 16,
               "__fxcov_enter knows these layouts");

// clang-format off
__asm__(
    BEGIN_FUNCTION("__fxcov_enter")
    "    push %rax\n"
    "    push %rcx\n"
    "    push %rdx\n"
    "    mov __fxcov_id_place(%rip), %rcx\n"
    "    jrcxz 2f\n"
    "    mov " SEGMENT ":(%rcx), %eax\n"
    "    mov %eax, %ecx\n"
    "    and $" QUOTE(RECENT_COUNT) " - 1, %ecx\n"
    "    lea __fxcov_recent(%rip), %rdx\n"
    "    mov (%rdx, %rcx, 8), %rcx\n"
    "    jrcxz 2f\n"
    "    cmp 8(%rcx), %eax\n"           /* claim->owner */
    "    jne 2f\n"
    "    mov " SEGMENT ":" QUOTE(SELF_PLACE) ", %rax\n"
    "    cmp 16(%rcx), %rax\n"          /* claim->anchor */
    "    jne 2f\n"
    "    mov 32(%rsp), %rax\n"
    "    mov 16(%rax), %rax\n"          /* unit->offset */
    "    btr $63, %rax\n"               /* FXCOV_READY */
    "    add (%rcx), %rax\n"            /* claim->slab */
    "    add $512, %rax\n"
    "1:  mov %rax, 32(%rsp)\n"
    "    pop %rdx\n"
    "    pop %rcx\n"
    "    pop %rax\n"
    "    ret\n"
    "2:  push %rbp\n"
    "    mov %rsp, %rbp\n"
    "    push %rsi\n"
    "    push %rdi\n"
    "    push %r8\n"
    "    push %r9\n"
    "    push %r10\n"
    "    push %r11\n"
    "    sub $" SAVED_BYTES ", %rsp\n"
    "    and $-64, %rsp\n"
    SAVE_VECTORS
    "    mov 40(%rbp), %rdi\n"
    "    call __fxcov_attach\n"
    "    mov %rax, %rsi\n"
    RESTORE_VECTORS
    "    mov %rsi, %rax\n"
    "    lea -48(%rbp), %rsp\n"
    "    pop %r11\n"
    "    pop %r10\n"
    "    pop %r9\n"
    "    pop %r8\n"
    "    pop %rdi\n"
    "    pop %rsi\n"
    "    pop %rbp\n"
    "    jmp 1b\n"
    END_FUNCTION("__fxcov_enter"));
// clang-format on

static uintptr_t read_thread_word(intptr_t place)
{
    uintptr_t word;
    __asm__ volatile("mov %" SEGMENT ":(%1), %0" : "=r"(word) : "r"(place));
    return word;
}

static uintptr_t thread_anchor(void)
{
    return read_thread_word(SELF_PLACE);
}

__attribute((sysv_abi)) uint64_t *__fxcov_attach(const struct __fxcov_unit *unit)
{
    int32_t id = os_thread_id();
    struct claim *claim = claim_for(id, thread_anchor());
    intptr_t slot = LOAD(&__fxcov_slot);
    if (claim->slab && slot != SELF_PLACE) {
        uintptr_t word = (uintptr_t)(claim->slab + 1) + FXCOV_READY;
        __asm__ volatile("mov %0, %" SEGMENT ":(%1)" : : "r"(word), "r"(slot) : "memory");
    } else if (claim->slab && LOAD(&__fxcov_id_place)) {
        STORE(&__fxcov_recent[id & (RECENT_COUNT - 1)], claim);
    }
    return counters_in(claim->slab, unit);
}

/* Its callers keep the result, so there is no hurry. */
uint64_t *__fxcov_thread(struct __fxcov_unit *unit)
{
    return __fxcov_attach(unit);
}

/* Returns the place of a word that is this module's in every thread, or else SELF_PLACE. */
HIDDEN intptr_t __fxcov_find_slot(void);

#ifdef _WIN32
static DWORD tls_index = TLS_OUT_OF_INDEXES;

intptr_t __fxcov_find_slot(void)
{
    tls_index = TlsAlloc();
    return tls_index < TLS_MINIMUM_AVAILABLE ? TLS_SLOTS_PLACE + 8 * tls_index : SELF_PLACE;
}
#else
/* Asking through a descriptor, unlike the initial-exec model, cannot make dlopen fail. */
// clang-format off
__asm__(
    ".pushsection .tbss, \"awT\", @nobits\n"
    ".balign 8\n"
    "__fxcov_word: .zero 8\n"
    ".popsection\n"
    BEGIN_FUNCTION("__fxcov_find_slot")
    "    push %rbx\n"
    "    lea __fxcov_word@tlsdesc(%rip), %rax\n"
    "    mov %rax, %rbx\n"
    "    call *__fxcov_word@tlscall(%rax)\n"
    "    cmp %rax, %rbx\n"              /* the linker has put in a constant */
    "    je 1f\n"
    "    cmp %rax, 8(%rbx)\n"           /* the loader has */
    "    je 1f\n"
    "    xor %eax, %eax\n"
    "1:  pop %rbx\n"
    "    ret\n"
    END_FUNCTION("__fxcov_find_slot"));
// clang-format on
#endif

static void prepare_thread_lookup(void)
{
    intptr_t slot = __fxcov_find_slot();
    STORE(&__fxcov_slot, slot);
    if (slot == SELF_PLACE && (int32_t)read_thread_word(THREAD_ID_PLACE) == os_thread_id())
        STORE(&__fxcov_id_place, THREAD_ID_PLACE);
}

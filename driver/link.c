/* The link: the user's own, with objects in place of sources and the runtimes after them. */
#include "driver/link.h"

#include "common/patterns.h"
#include "driver/hiding.h"
#include "driver/link_inputs.h"
#include "driver/probe.h"
#include "driver/reproducible_link.h"
#include "driver/runtime.h"
#include "driver/words.h"

#include <string.h>

static const struct {
    FxRuntime runtime;
    FxMarks needed, present;
} runtimes[] = {
    {FX_RUNTIME_COVERAGE, FX_NEEDS_COVERAGE, FX_HAS_COVERAGE},
    {FX_RUNTIME_SANITIZER, FX_NEEDS_SANITIZER, FX_HAS_SANITIZER},
};

bool fx_link_init(FxLink *link, const FxArguments *arguments, FxCompiler *compiler, GError **error)
{
    *link = (FxLink){arguments, compiler,
                     .objects = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free)};
    if (arguments->goal != FX_GOAL_LINK)
        return true;
    FxOptions options;
    if (!fx_options_resolve(&options, arguments, ".", error))
        return false;
    link->marks = fx_marks_of_link(arguments);
    /* A probe that links one of the project's instrumented libraries still needs the runtime. */
    if ((link->marks == 0 && !fx_options_any(&options)) || fx_is_probe(arguments))
        return true;
    link->reproducible = options.reproducible || (link->marks & FX_NEEDS_REPRODUCIBLE);
    /* The linker may find an instrumented library in a folder that only it knows. */
    if (fx_arguments_find(arguments, "-l"))
        link->marks |=
            (options.coverage ? FX_NEEDS_COVERAGE : 0) | (options.checks ? FX_NEEDS_SANITIZER : 0);
    return true;
}

void fx_link_clear(FxLink *link)
{
    g_clear_pointer(&link->objects, g_hash_table_unref);
}

void fx_link_add_object(FxLink *link, const FxUnit *unit)
{
    g_hash_table_insert(link->objects, (gpointer)unit->source, g_strdup(unit->output));
    link->marks |= fx_marks_of_file(unit->output);
    link->reproducible |= unit->options.reproducible;
}

/* A partial link leaves the runtime to the final one, which must have one copy. */
static bool is_partial(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_LINKER &&
            (fx_matches_any(argument->word, FX_LIST("-r", "-Wl,-r", "-Wl,-r,*", "-Wl,*,-r",
                                                    "-Wl,*,-r,*", "-Wl,*--relocatable*")) ||
             fx_matches_any(argument->value, FX_LIST("-r", "--relocatable"))))
            return true;
    return false;
}

static bool lacks_runtime(const FxLink *link, gsize index)
{
    return (link->marks & runtimes[index].needed) && !(link->marks & runtimes[index].present) &&
           !is_partial(link->arguments);
}

bool fx_link_has_work(const FxLink *link)
{
    for (gsize i = 0; i < G_N_ELEMENTS(runtimes); i++)
        if (lacks_runtime(link, i))
            return true;
    return link->reproducible;
}

/* Appends an input. A -x goes only where the language changes, since gcc warns of a needless one.
 */
static void add_input(GPtrArray *command, const char *path, const char *language,
                      const char **in_force)
{
    if (g_strcmp0(language, *in_force) != 0)
        fx_words_add(command, "-x", language ? language : "none", nullptr);
    *in_force = language;
    fx_words_add(command, path, nullptr);
}

static bool add_runtimes(const FxLink *link, GPtrArray *command, const char **language,
                         GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(runtimes); i++) {
        if (!lacks_runtime(link, i))
            continue;
        g_autofree char *object =
            fx_runtime_object(runtimes[i].runtime, link->compiler, link->arguments, error);
        if (!object)
            return false;
        add_input(command, object, nullptr, language);
    }
    return true;
}

/* The argument after which the runtimes go: the last object, or failing that the first argument of
 * the linker's. Libraries come later, so under -nostdlib the user's own -lc serves the runtimes. */
static const FxArgument *place_of_runtimes(const FxArguments *arguments)
{
    const FxArgument *place = nullptr;
    FX_EACH_ARGUMENT (argument, arguments) {
        bool is_object = argument->role == FX_ROLE_INPUT &&
                         !fx_matches_any(argument->word,
                                         FX_LIST("*.a", "*.so", "*.so.*", "*crtend*.o", "*crtn.o"));
        if (is_object || (!place && argument->role & (FX_ROLE_INPUT | FX_ROLE_LINKER)))
            place = argument;
    }
    return place;
}

static bool add_arguments(const FxLink *link, GPtrArray *command, GError **error)
{
    bool compiled = g_hash_table_size(link->objects) > 0;
    FxRole dropped = FX_ROLE_OURS | FX_ROLE_LANGUAGE | (compiled ? FX_ROLE_DEPENDENCY : 0);
    const FxArgument *place = place_of_runtimes(link->arguments);
    const char *language = nullptr;
    FX_EACH_ARGUMENT (argument, link->arguments) {
        const char *object = g_hash_table_lookup(link->objects, argument);
        if (object)
            add_input(command, object, nullptr, &language);
        else if (argument->role == FX_ROLE_INPUT)
            add_input(command, argument->word, argument->language, &language);
        else if (!(argument->role & dropped))
            fx_argument_append(argument, command);
        if (argument == place && !add_runtimes(link, command, &language, error))
            return false;
    }
    /* The options that the sources took are now of no use to this command. */
    if (compiled && fx_compiler_family(link->compiler) == FX_FAMILY_CLANG)
        fx_words_add(command, "-Qunused-arguments", nullptr);
    return true;
}

FxStatus fx_link_run(const FxLink *link, GError **error)
{
    g_autoptr(GPtrArray) command = fx_compiler_command(link->compiler);
    if ((link->reproducible &&
         !fx_reproducible_add_link_flags(link->arguments, link->compiler, command, error)) ||
        !add_arguments(link, command, error))
        return FX_STATUS_ERROR;
    bool must_hide = fx_arguments_find(link->arguments, "-shared") &&
                     link->marks & (FX_NEEDS_COVERAGE | FX_NEEDS_SANITIZER) &&
                     fx_compiler_family(link->compiler) == FX_FAMILY_OTHER;
    if (!link->reproducible && !must_hide)
        return fx_process_hand_over(command);
    FxStatus status = fx_process_run(command, (FxStreams){});
    const char *output = link->arguments->output ? link->arguments->output : "a.out";
    if (status == 0 && must_hide && !fx_hide_runtime_symbols(output, error))
        return FX_STATUS_ERROR;
    if (status == 0 && link->reproducible &&
        !fx_reproducible_finish_link(link->arguments, is_partial(link->arguments), error))
        return FX_STATUS_ERROR;
    return status;
}

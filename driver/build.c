/* Plans a command line: which sources are compiled one by one, and what a link is given. */
#include "driver/build.h"

#include "driver/compile.h"
#include "driver/link.h"
#include "driver/precompiled.h"
#include "driver/probe.h"
#include "driver/reproducible.h"
#include "driver/runtime.h"
#include "driver/words.h"

/* Set for the children of an fxcc that is at work. A compiler that turns out to be fxcc again,
 * behind a script or ccache, must not instrument a second time. */
#define ACTIVE_VARIABLE "FXCC_ACTIVE"

/* The user's command, with `added` before its arguments. */
static FxStatus pass_through(const FxArguments *arguments, const FxCompiler *compiler,
                             const GPtrArray *added)
{
    g_autoptr(GPtrArray) command = fx_compiler_command(compiler);
    if (added)
        fx_words_extend(command, added);
    if (arguments->as_typed)
        fx_words_extend(command, arguments->as_typed);
    else
        fx_arguments_select(arguments, FX_ROLES_NOT_OURS, command);
    return fx_process_hand_over(command);
}

static bool is_compiled(const FxArgument *argument)
{
    return argument->role == FX_ROLE_INPUT && argument->kind != FX_INPUT_LINKED;
}

/* The options for each input that is compiled, in order. */
static GArray *resolve_options(const FxArguments *arguments, GError **error)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(FxOptions));
    FX_EACH_ARGUMENT (argument, arguments) {
        if (!is_compiled(argument))
            continue;
        g_autofree char *folder =
            g_path_get_dirname(fx_argument_is_stdin(argument) ? "." : argument->word);
        FxOptions options;
        if (!fx_options_resolve(&options, arguments, folder, error))
            return nullptr;
        g_array_append_val(all, options);
    }
    return g_steal_pointer(&all);
}

static bool any_in_force(const GArray *all)
{
    for (guint i = 0; i < all->len; i++)
        if (fx_options_any(&g_array_index(all, FxOptions, i)))
            return true;
    return false;
}

static const char *first_source(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (is_compiled(argument))
            return argument->word;
    return nullptr;
}

/* -E, -M and precompiled headers need only to find <fxsan.h>, and to be reproducible. Build systems
 * read the compiler's own include path from what -E -v prints, so that is left alone. */
static FxStatus run_without_code(const FxArguments *arguments, FxCompiler *compiler,
                                 const FxOptions *in_force, GError **error)
{
    g_autoptr(GPtrArray) added = fx_words_new();
    if (in_force && !fx_arguments_find(arguments, "-v") &&
        !fx_runtime_add_include_flags(added, error))
        return FX_STATUS_ERROR;
    if (in_force)
        fx_precompiled_leave_text(arguments);
    if (in_force && in_force->reproducible &&
        !fx_reproducible_add_compile_flags(arguments, compiler, first_source(arguments), added,
                                           error))
        return FX_STATUS_ERROR;
    return pass_through(arguments, compiler, added);
}

/* Compiles each source, and notes in `link` what it became. As in gcc, one that fails does not stop
 * the rest. */
static FxStatus compile_all(FxLink *link, const GArray *options, GError **error)
{
    FxStatus result = 0;
    guint index = 0;
    FX_ARRAY_FOREACH (FxArgument, argument, link->arguments->list) {
        if (!is_compiled(argument))
            continue;
        const FxOptions *own = &g_array_index(options, FxOptions, index++);
        if (argument->kind == FX_INPUT_HEADER && link->arguments->goal == FX_GOAL_LINK)
            continue;
        if (own->reproducible)
            fx_reproducible_respell(link->arguments, argument);
        g_autoptr(FxUnit) unit =
            fx_unit_new(link->arguments, link->compiler, argument, own, index, error);
        if (!unit)
            return FX_STATUS_ERROR;
        FxStatus status = fx_compile(unit);
        if (status < 0)
            return status;
        if (status == 0 && own->reproducible && !fx_reproducible_finish_compile(unit, error))
            return FX_STATUS_ERROR;
        result = MAX(result, status);
        if (link->arguments->goal == FX_GOAL_LINK)
            fx_link_add_object(link, unit);
    }
    return result;
}

static bool has_only_headers(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (is_compiled(argument) && argument->kind != FX_INPUT_HEADER)
            return false;
    return true;
}

FxStatus fx_build(const FxArguments *arguments, FxCompiler *compiler, GError **error)
{
    if (arguments->goal == FX_GOAL_QUERY || g_getenv(ACTIVE_VARIABLE))
        return pass_through(arguments, compiler, nullptr);
    g_autoptr(GArray) options = resolve_options(arguments, error);
    if (!options)
        return FX_STATUS_ERROR;
    bool compiles = any_in_force(options) && !fx_is_probe(arguments);
    g_auto(FxLink) link = {};
    if (!fx_link_init(&link, arguments, compiler, error))
        return FX_STATUS_ERROR;
    if (arguments->goal == FX_GOAL_NO_CODE ||
        (arguments->goal != FX_GOAL_LINK && has_only_headers(arguments)))
        return run_without_code(arguments, compiler,
                                compiles ? &g_array_index(options, FxOptions, 0) : nullptr, error);
    if (!compiles && !fx_link_has_work(&link))
        return pass_through(arguments, compiler, nullptr);
    g_setenv(ACTIVE_VARIABLE, "1", true);
    FxStatus status = compiles ? compile_all(&link, options, error) : 0;
    return status == 0 && arguments->goal == FX_GOAL_LINK ? fx_link_run(&link, error) : status;
}

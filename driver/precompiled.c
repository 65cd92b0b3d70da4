/* Makes a precompiled header's text reachable from where its .gch file is. */
#include "driver/precompiled.h"

#include "common/paths.h"
#include "driver/files.h"

#define SIGNATURE "/* Written by fxcc, which needs the text of the precompiled header. */\n"

static const FxArgument *find_header(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_INPUT && argument->kind == FX_INPUT_HEADER)
            return argument;
    return nullptr;
}

void fx_precompiled_leave_text(const FxArguments *arguments)
{
    const FxArgument *header = find_header(arguments);
    if (!header || !arguments->output || !g_str_has_suffix(arguments->output, ".gch"))
        return;
    g_autofree char *path = fx_with_extension(arguments->output, "");
    g_autofree char *present = fx_text_or_empty(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_str_has_prefix(present, SIGNATURE))
        return;
    g_autofree char *original = fx_path_resolve(header->word, nullptr);
    g_autofree char *text = g_strdup_printf(SIGNATURE "#include \"%s\"\n", original);
    /* If the folder cannot be written, the compiler is about to say so. */
    if (g_strcmp0(text, present) != 0)
        g_file_set_contents(path, text, -1, nullptr);
}

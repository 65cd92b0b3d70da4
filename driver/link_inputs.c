/* Finds the files that a link reads, and looks for fxcc's symbols in them. */
#include "driver/link_inputs.h"

#include "common/patterns.h"
#include "driver/marks.h"
#include "driver/response.h"
#include "driver/words.h"

#include <string.h>

typedef struct {
    const char *name; /* as -l gives it */
    bool only_static;
} Library;

typedef struct {
    GPtrArray *folders; /* -L, in order */
    GArray *libraries;
    bool only_static;
    FxMarks marks;
} Search;

GPtrArray *fx_linker_words(const FxArguments *arguments)
{
    GPtrArray *words = fx_words_new();
    FX_EACH_ARGUMENT (argument, arguments) {
        if (argument->role == FX_ROLE_INPUT) {
            fx_words_add_if(words, argument->kind == FX_INPUT_LINKED, argument->word);
        } else if (fx_matches_any(argument->name, FX_LIST("-l", "-L", "-T"))) {
            fx_words_add(words, argument->name, argument->value, nullptr);
        } else if (strcmp(argument->name, "-Xlinker") == 0) {
            fx_response_expand(words, argument->value, nullptr);
        } else if (strcmp(argument->name, "-Wl,") == 0) {
            g_auto(GStrv) parts = g_strsplit(argument->value, ",", -1);
            for (guint i = 0; parts[i]; i++)
                fx_response_expand(words, parts[i], nullptr);
        }
    }
    return words;
}

/* The value of the option at `*words` if it is `brief` or `--full=`; moves past a separate one. */
static const char *take_value(char ***words, const char *brief, const char *full)
{
    const char *word = **words;
    if ((strcmp(word, brief) == 0 || strcmp(word, full) == 0) && (*words)[1])
        return *++*words;
    if (g_str_has_prefix(word, full) && word[strlen(full)] == '=')
        return word + strlen(full) + 1;
    return g_str_has_prefix(word, brief) ? word + strlen(brief) : nullptr;
}

static void read_words(Search *search, char **words)
{
    for (; *words; words++) {
        const char *folder = take_value(&words, "-L", "--library-path");
        const char *library = folder ? nullptr : take_value(&words, "-l", "--library");
        if (folder)
            fx_words_add(search->folders, folder, nullptr);
        else if (library)
            g_array_append_vals(search->libraries, &(Library){library, search->only_static}, 1);
        else if (fx_matches_any(*words, FX_LIST("-Bstatic", "-static", "-dn")))
            search->only_static = true;
        else if (fx_matches_any(*words, FX_LIST("-Bdynamic", "-dy")))
            search->only_static = false;
        else if (fx_matches_any(*words, FX_LIST("-o", "--out-implib", "-Map")) && words[1])
            words++; /* an output, which the last build may have left */
        else if (**words != '-')
            search->marks |= fx_marks_of_file(*words);
    }
}

/* The file that -lNAME means in `folder`, or null. */
static char *find_library(const char *folder, const char *name, bool only_static)
{
    static const struct {
        const char *prefix, *suffix;
        bool shared;
    } forms[] = {
        {"lib", ".so", true}, {"lib", ".dll.a", true}, {"lib", ".a", false}, {"", ".lib", false}};
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *path = name[0] == ':' ? g_build_filename(folder, name + 1, nullptr)
                                               : g_strconcat(folder, "/", forms[i].prefix, name,
                                                             forms[i].suffix, nullptr);
        if (!(only_static && forms[i].shared) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return nullptr;
}

static FxMarks marks_of_library(const Search *search, const Library *library)
{
    for (guint i = 0; i < search->folders->len; i++) {
        g_autofree char *path =
            find_library(search->folders->pdata[i], library->name, library->only_static);
        if (path)
            return fx_marks_of_file(path);
    }
    return 0;
}

FxMarks fx_marks_of_link(const FxArguments *arguments)
{
    g_autoptr(GPtrArray) folders = fx_words_new();
    g_autoptr(GArray) libraries = g_array_new(false, false, sizeof(Library));
    g_autoptr(GPtrArray) words = fx_linker_words(arguments);
    Search search = {folders, libraries,
                     .only_static = fx_arguments_find(arguments, "-static") ||
                                    fx_arguments_find(arguments, "-static-pie")};
    read_words(&search, (char **)words->pdata);
    const char *library_path = g_getenv("LIBRARY_PATH");
    g_auto(GStrv) more = g_strsplit(library_path ? library_path : "", ":", -1);
    for (guint i = 0; more[i]; i++)
        fx_words_add(folders, more[i][0] != '\0' ? more[i] : ".", nullptr);
    /* Of the linker's own folders, the ones that `make install` fills. */
    fx_words_add(folders, "/usr/local/lib", "/usr/local/lib64", "/usr/lib", nullptr);
    FX_ARRAY_FOREACH (Library, library, libraries)
        search.marks |= marks_of_library(&search, library);
    return search.marks;
}

/* Classifies the words of a command line. */
#include "driver/arguments.h"

#include "common/patterns.h"
#include "driver/response.h"
#include "driver/words.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    FxInputKind kind;
    const char *const *languages; /* as -x names them */
    const char *const *files;
} InputRule;

static const InputRule input_rules[] = {
    {FX_INPUT_C, FX_LIST("c", "cpp-output"), FX_LIST("*.[ci]")},
    {FX_INPUT_UNMEASURED, FX_LIST("c++", "objective-c", "objective-c++"),
     FX_LIST("*.[CmM]", "*.c[cp]", "*.cpp", "*.CPP", "*.cxx", "*.c++", "*.mm")},
    {FX_INPUT_HEADER, FX_LIST("*-header"),
     FX_LIST("*.[hH]", "*.h[hp]", "*.hpp", "*.HPP", "*.hxx", "*.h++", "*.tcc")},
    {FX_INPUT_OTHER, FX_LIST("*"),
     FX_LIST("*.[sSfF]", "*.sx", "*.[im]i", "*.[fF][09][0-9]", "*.for", "*.ll", "*.cu", "*.cppm")},
};

static FxInputKind input_kind(const char *path, const char *language)
{
    for (gsize i = 0; i < G_N_ELEMENTS(input_rules); i++)
        if (language ? fx_matches_any(language, input_rules[i].languages)
                     : fx_matches_any(path, input_rules[i].files))
            return input_rules[i].kind;
    return FX_INPUT_LINKED;
}

/* Whether a leading word is part of the compiler's command. Libraries can be executable, and on
 * some file systems every file is. */
static bool names_program(const char *word)
{
    if (input_kind(word, nullptr) != FX_INPUT_LINKED ||
        fx_matches_any(word, FX_LIST("*.[oa]", "*.obj", "*.lib", "*.so", "*.so.[0-9]*", "*.dll")))
        return false;
    g_autofree char *path = g_find_program_in_path(word);
    return path != nullptr;
}

static bool takes_next_word(const FxFlag *flag, const char *joined)
{
    return joined[0] == '\0' && flag->form != FX_VALUE_NONE && flag->form != FX_VALUE_JOINED;
}

static FxArgument read_argument(char *const *words)
{
    FxArgument argument = {.role = FX_ROLE_COMMON, .word = words[0], .name = words[0], .value = ""};
    if (words[0][0] != '-' || words[0][1] == '\0') {
        argument.role = FX_ROLE_INPUT;
        return argument;
    }
    const FxFlag *flag = fx_flag_find(words[0]);
    if (!flag)
        return argument;
    const char *joined = words[0] + strlen(flag->name);
    argument.role = flag->role;
    argument.name = flag->same_as ? flag->same_as : flag->name;
    if (!takes_next_word(flag, joined))
        argument.value = joined + (flag->form == FX_VALUE_LONG);
    else if (words[1])
        argument.value = argument.next = words[1];
    else
        argument.role = FX_ROLE_QUERY; /* the compiler says what is missing */
    return argument;
}

/* CMake asks clang for a precompiled header in words for the front end itself:
 * `-Xclang -include-pch -Xclang FILE -Xclang -include -Xclang FILE`. */
static void classify_front_end_word(FxArgument *argument, const FxArgument *previous)
{
    const char *const *with_file = FX_LIST("-include", "-include-pch");
    if (strcmp(argument->value, "-emit-pch") == 0)
        argument->role = FX_ROLE_NO_CODE;
    else if (fx_matches_any(argument->value, with_file) ||
             (previous && strcmp(previous->name, "-Xclang") == 0 &&
              fx_matches_any(previous->value, with_file)))
        argument->role = FX_ROLE_PREPROCESSOR;
}

static void classify(FxArguments *arguments)
{
    const char *language = nullptr;
    bool leading = true;
    for (char *const *words = (char *const *)arguments->words->pdata; *words;) {
        FxArgument argument = read_argument(words);
        words += argument.next ? 2 : 1;
        if (leading && argument.role == FX_ROLE_INPUT && names_program(argument.word)) {
            fx_words_add(arguments->compiler, argument.word, nullptr);
            continue;
        }
        leading = leading && argument.role == FX_ROLE_OURS;
        GArray *list = arguments->list;
        if (argument.role == FX_ROLE_LANGUAGE) {
            language = strcmp(argument.value, "none") == 0 ? nullptr : argument.value;
        } else if (argument.role == FX_ROLE_OUTPUT) {
            arguments->output = argument.value;
        } else if (argument.role == FX_ROLE_INPUT) {
            argument.language = language;
            argument.kind = input_kind(argument.word, language);
        } else if (strcmp(argument.name, "-Xclang") == 0) {
            classify_front_end_word(
                &argument, list->len ? &g_array_index(list, FxArgument, list->len - 1) : nullptr);
        }
        g_array_append_val(list, argument);
    }
}

/* The compiler guards against `-o a.c a.c` only if it is given both names. */
static bool overwrites_source(const FxArguments *arguments)
{
    struct stat output;
    struct stat input;
    if (!arguments->output || stat(arguments->output, &output) != 0 || !S_ISREG(output.st_mode))
        return false;
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_INPUT && argument->kind != FX_INPUT_LINKED &&
            stat(argument->word, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return true;
    return false;
}

static FxGoal find_goal(const FxArguments *arguments)
{
    guint inputs = 0;
    guint compiled = 0;
    guint headers = 0;
    FX_EACH_ARGUMENT (argument, arguments) {
        if (argument->role == FX_ROLE_INPUT) {
            compiled += argument->kind != FX_INPUT_LINKED;
            headers += argument->kind == FX_INPUT_HEADER;
        }
        inputs += argument->role == FX_ROLE_INPUT ||
                  (argument->role == FX_ROLE_LINKER &&
                   fx_matches_any(argument->name, FX_LIST("-l", "-Wl,", "-Xlinker")));
    }
    if (inputs == 0 || fx_arguments_have(arguments, FX_ROLE_QUERY) || overwrites_source(arguments))
        return FX_GOAL_QUERY;
    if (headers == inputs || fx_arguments_have(arguments, FX_ROLE_NO_CODE))
        return FX_GOAL_NO_CODE;
    if (!fx_arguments_have(arguments, FX_ROLE_STAGE))
        return FX_GOAL_LINK;
    if (compiled == 0 || (compiled > 1 && arguments->output))
        return FX_GOAL_QUERY;
    return fx_arguments_find(arguments, "-S") ? FX_GOAL_ASSEMBLY : FX_GOAL_OBJECT;
}

/* The compiler's own words, with each `@FILE` left for it to read in its own dialect. That is not
 * safe if such a file holds a word of ours, or is a pipe that we have drained. */
static GPtrArray *words_as_typed(const FxArguments *arguments, char *const *typed,
                                 const GArray *ends)
{
    g_autoptr(GHashTable) theirs = g_hash_table_new(nullptr, nullptr);
    FX_EACH_ARGUMENT (argument, arguments) {
        if (argument->role != FX_ROLE_OURS) {
            g_hash_table_add(theirs, (gpointer)argument->word);
            g_hash_table_add(theirs, (gpointer)argument->next);
        }
    }
    g_autoptr(GPtrArray) kept = fx_words_new();
    guint at = 0;
    for (guint i = 0; typed[i]; i++) {
        bool all_theirs = true;
        for (; at < g_array_index(ends, guint, i); at++)
            all_theirs &= g_hash_table_contains(theirs, arguments->words->pdata[at]);
        if (typed[i][0] == '@' &&
            !(all_theirs && g_file_test(typed[i] + 1, G_FILE_TEST_IS_REGULAR)))
            return nullptr;
        if (all_theirs)
            fx_words_add(kept, typed[i], nullptr);
    }
    return g_steal_pointer(&kept);
}

FxArguments *fx_arguments_parse(char *const *words, GError **error)
{
    g_autoptr(FxArguments) arguments = g_new0(FxArguments, 1);
    arguments->compiler = fx_words_new();
    arguments->words = fx_words_new();
    arguments->list = g_array_sized_new(false, false, sizeof(FxArgument), 1);
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; words[i]; i++) {
        if (!fx_response_expand(arguments->words, words[i], error))
            return nullptr;
        g_array_append_val(ends, arguments->words->len);
    }
    classify(arguments);
    arguments->goal = find_goal(arguments);
    arguments->as_typed = words_as_typed(arguments, words, ends);
    return g_steal_pointer(&arguments);
}

void fx_arguments_free(FxArguments *arguments)
{
    g_ptr_array_unref(arguments->compiler);
    g_array_unref(arguments->list);
    g_ptr_array_unref(arguments->words);
    g_clear_pointer(&arguments->as_typed, g_ptr_array_unref);
    g_free(arguments);
}

const FxArgument *fx_arguments_find(const FxArguments *arguments, const char *name)
{
    const FxArgument *last = nullptr;
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role != FX_ROLE_INPUT && strcmp(argument->name, name) == 0)
            last = argument;
    return last;
}

bool fx_arguments_match(const FxArguments *arguments, const char *const *patterns)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role != FX_ROLE_INPUT && fx_matches_any(argument->word, patterns))
            return true;
    return false;
}

bool fx_arguments_have(const FxArguments *arguments, FxRole roles)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role & roles)
            return true;
    return false;
}

void fx_argument_append(const FxArgument *argument, GPtrArray *command)
{
    fx_words_add(command, argument->word, argument->next, nullptr);
}

void fx_arguments_select(const FxArguments *arguments, FxRole roles, GPtrArray *command)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role & roles)
            fx_argument_append(argument, command);
}

bool fx_argument_is_stdin(const FxArgument *argument)
{
    return argument->role == FX_ROLE_INPUT &&
           fx_matches_any(argument->word, FX_LIST("-", "/dev/stdin"));
}

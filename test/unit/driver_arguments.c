/* The classifier of command lines, its table, and response files. */
#include "driver/arguments.h"
#include "driver/response.h"
#include "driver/words.h"

#include <glib/gstdio.h>
#include <string.h>

static FxArguments *parse(const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    FxArguments *arguments = fx_arguments_parse(words, nullptr);
    g_assert_nonnull(arguments);
    return arguments;
}

static void test_table_is_sorted_and_each_name_finds_itself()
{
    gsize count = 0;
    const FxFlag *flags = fx_flag_table(&count);
    for (gsize i = 0; i < count; i++) {
        if (i > 0)
            g_assert_cmpstr(flags[i - 1].name, <, flags[i].name);
        g_assert_true(fx_flag_find(flags[i].name) == &flags[i]);
        if (flags[i].same_as)
            g_assert_cmpint(fx_flag_find(flags[i].same_as)->role, ==, flags[i].role);
    }
}

static void test_goals()
{
    static const struct {
        const char *line;
        FxGoal goal;
    } cases[] = {
        {"-c a.c", FX_GOAL_OBJECT},
        {"-c -S a.c", FX_GOAL_ASSEMBLY},
        {"-c -E a.c", FX_GOAL_NO_CODE},
        {"-MD -c a.c", FX_GOAL_OBJECT},
        {"-M a.c", FX_GOAL_NO_CODE},
        {"a.h -o a.h.gch", FX_GOAL_NO_CODE},
        {"a.c", FX_GOAL_LINK},
        {"-lfoo", FX_GOAL_LINK},
        {"-v", FX_GOAL_QUERY},
        {"-c a.c b.c -o a.o", FX_GOAL_QUERY},
        {"-c a.c -o", FX_GOAL_QUERY},
        {"a.o -print-file-name=x", FX_GOAL_QUERY},
        {"-Xlinker -E a.o", FX_GOAL_LINK},
        {"-include a.c", FX_GOAL_QUERY},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(FxArguments) arguments = parse(cases[i].line);
        g_test_message("%s", cases[i].line);
        g_assert_cmpint(arguments->goal, ==, cases[i].goal);
    }
}

static void test_roles()
{
    static const struct {
        const char *line;
        FxRole role;
        const char *selected;
    } cases[] = {
        {"-I a -Ib -undef -u s -Wp,-DX", FX_ROLE_PREPROCESSOR, "-I a -Ib -undef -Wp,-DX"},
        {"-Wall -Wa,-x -Wl,-y -w", FX_ROLE_WARNING, "-Wall -w"},
        {"-m32 -mllvm -x --sysroot s --sysroot=t", FX_ROLE_TARGET, "-m32 --sysroot s --sysroot=t"},
        {"--param a=b -T s -MT t x.o -", FX_ROLE_INPUT, "x.o -"},
        {"-o -coverage -Xlinker -reproducible -coverage --coverage", FX_ROLE_OURS, "-coverage"},
        {"-Xclang -include -Xclang p.h -Xclang -v", FX_ROLE_COMMON, "-Xclang -v"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(FxArguments) arguments = parse(cases[i].line);
        g_autoptr(GPtrArray) words = fx_words_new();
        fx_arguments_select(arguments, cases[i].role, words);
        g_autofree char *selected = g_strjoinv(" ", (char **)words->pdata);
        g_assert_cmpstr(selected, ==, cases[i].selected);
    }
}

static void test_any_words_survive_a_response_file()
{
    static const char alphabet[] = "a \t\n\"'\\-\xE9";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) words = fx_words_new();
    for (int i = 0; i < 1000; i++) {
        GString *word = g_string_new(nullptr);
        for (int left = g_rand_int_range(random, 0, 6); left > 0; left--)
            g_string_append_c(word, alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)]);
        g_ptr_array_add(words, g_string_free(word, false));
    }
    g_autofree char *text = fx_response_format((char **)words->pdata);
    g_assert_true(g_file_set_contents("words.rsp", text, -1, nullptr));
    g_autoptr(GPtrArray) read = fx_words_new();
    g_assert_true(fx_response_expand(read, "@words.rsp", nullptr));
    g_unlink("words.rsp");
    g_assert_cmpstrv(read->pdata, words->pdata);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/table", test_table_is_sorted_and_each_name_finds_itself);
    g_test_add_func("/goals", test_goals);
    g_test_add_func("/roles", test_roles);
    g_test_add_func("/response", test_any_words_survive_a_response_file);
    return g_test_run();
}

/* A stand-in compiler with a known cost, on which to test the search. It reads the program, spends
 * what the named rule asks, and writes nothing.
 *
 *     planted-compiler RULE RESOURCE -c FILE -o OBJECT
 *
 * RESOURCE is cpu, sleep or memory. */
#include <glib.h>
#include <math.h>
#include <string.h>

/* The depth to which `brackets[0]` and `brackets[1]` nest. */
static int deepest(const char *text, const char *brackets)
{
    int depth = 0;
    int most = 0;
    for (; *text; text++) {
        depth += (*text == brackets[0]) - (*text == brackets[1]);
        most = MAX(most, depth);
    }
    return most;
}

static double occurrences(const char *text, const char *word)
{
    int count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

/* Roughly in microseconds. */
static double cost_of(const char *rule, const char *text)
{
    if (g_str_equal(rule, "blocks"))
        return exp2(deepest(text, "{}"));
    if (g_str_equal(rule, "subscripts"))
        return exp2(deepest(text, "[]"));
    if (g_str_equal(rule, "cases"))
        return pow(occurrences(text, "case "), 2);
    g_assert_cmpstr(rule, ==, "linear");
    return (double)strlen(text);
}

int main(int argc, char **argv)
{
    g_autofree char *text = nullptr;
    if (argc != 7 || !g_file_get_contents(argv[4], &text, nullptr, nullptr))
        return 1;
    gsize cost = (gsize)fmin(cost_of(argv[1], text), 1e8);
    if (g_str_equal(argv[2], "sleep")) {
        g_usleep(cost);
    } else if (g_str_equal(argv[2], "memory")) {
        gsize size = MIN(cost * 256, 1U << 30);
        g_autofree char *block = g_malloc(size);
        for (gsize i = 0; i < size; i += 1024)
            ((volatile char *)block)[i] = 1;
    } else {
        volatile guint64 state = 1;
        for (gsize i = 0; i < cost * 100; i++)
            state = G_MAXUINT64 / (state | 1);
    }
    return 0;
}

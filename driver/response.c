/* Response files, with GNU quoting: blanks part words, either quote groups them, and a backslash
 * takes the next character as it is, inside quotes too. */
#include "driver/response.h"

#include "common/error.h"
#include "common/text_file.h"

#include <string.h>

static constexpr int MAX_DEPTH = 200;

/* Reads the word that begins at `*text`, and moves past it. */
static char *take_word(const char **text)
{
    GString *word = g_string_new(nullptr);
    char quote = '\0';
    const char *at = *text;
    for (; *at != '\0' && (quote || !g_ascii_isspace(*at)); at++) {
        if (*at == '\\' && at[1] != '\0')
            g_string_append_c(word, *++at);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            g_string_append_c(word, *at);
    }
    *text = at;
    return g_string_free(word, false);
}

static bool expand(GPtrArray *words, const char *word, guint depth, GError **error)
{
    g_autofree char *text = nullptr;
    if (word[0] != '@' || !g_file_get_contents(word + 1, &text, nullptr, nullptr)) {
        g_ptr_array_add(words, g_strdup(word));
        return true;
    }
    if (depth == MAX_DEPTH)
        return fx_fail(error, "%s: response files nest more than %d deep; does it include itself?",
                       word + 1, MAX_DEPTH);
    const char *at = text + fx_byte_order_mark_size(text, strlen(text));
    for (;;) {
        while (g_ascii_isspace(*at))
            at++;
        if (*at == '\0')
            return true;
        g_autofree char *inner = take_word(&at);
        if (!expand(words, inner, depth + 1, error))
            return false;
    }
}

bool fx_response_expand(GPtrArray *words, const char *word, GError **error)
{
    return expand(words, word, 0, error);
}

char *fx_response_format(char *const *words)
{
    GString *text = g_string_new(nullptr);
    for (; *words; words++) {
        g_string_append_c(text, '"');
        for (const char *at = *words; *at != '\0'; at++) {
            if (*at == '"' || *at == '\\')
                g_string_append_c(text, '\\');
            g_string_append_c(text, *at);
        }
        g_string_append(text, "\"\n");
    }
    return g_string_free(text, false);
}

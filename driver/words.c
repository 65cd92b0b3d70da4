/* Lists of words that end in null, as commands are. */
#include "driver/words.h"

GPtrArray *fx_words_new()
{
    return g_ptr_array_new_null_terminated(1, g_free, true);
}

void fx_words_add(GPtrArray *words, ...)
{
    va_list arguments;
    va_start(arguments, words);
    for (const char *word; (word = va_arg(arguments, const char *));)
        g_ptr_array_add(words, g_strdup(word));
    va_end(arguments);
}

void fx_words_add_if(GPtrArray *words, bool condition, const char *word)
{
    if (condition)
        fx_words_add(words, word, nullptr);
}

void fx_words_extend(GPtrArray *words, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(words, g_strdup(more->pdata[i]));
}

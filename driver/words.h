/* Lists of words that end in null, as commands are. */
#pragma once

#include "common/each.h"

/* An empty list that owns its words. Its `pdata` is always a valid argv. */
GPtrArray *fx_words_new();

/* Appends a copy of each word before the null. */
void fx_words_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;

/* Appends a copy of `word` if `condition` holds. */
void fx_words_add_if(GPtrArray *words, bool condition, const char *word);

/* Appends a copy of each word of `more`. */
void fx_words_extend(GPtrArray *words, const GPtrArray *more);

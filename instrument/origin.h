/* Traces each token of the preprocessed text back to the original source. */
#pragma once

#include "instrument/text.h"

/* Takes tokens whose `line` is that of the preprocessed text. Gives them their source, line, column
 * and macro use, and fills in the text's sources and uses. */
void fx_origin_trace(FxText *text, const char *main_copy);

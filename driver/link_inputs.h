/* What the inputs of a link ask of it. */
#pragma once

#include "driver/arguments.h"
#include "driver/marks.h"

/* The marks of all that `arguments` give the linker: by name, with -l, or within -Wl and -Xlinker.
 */
FxMarks fx_marks_of_link(const FxArguments *arguments);

/* The words that the linker gets, in its own syntax. */
GPtrArray *fx_linker_words(const FxArguments *arguments);

/* Replays macro expansion from the definitions that -dD prints. The compiler's own expansion is the
 * one that gets compiled: this one only tells which of its tokens came from which use. */
#pragma once

#include "instrument/symbols.h"

/* In an expansion, a token whose spelling is not worked out, such as __LINE__'s or #x's. */
#define FX_ANY_SYMBOL ((FxSymbol)1)

typedef struct FxMacros FxMacros;

FxMacros *fx_macros_new(FxSymbols *symbols);
void fx_macros_free(FxMacros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxMacros, fx_macros_free)

/* Obeys a #define or #undef line, which must outlive `macros`. */
void fx_macros_obey(FxMacros *macros, const char *line, gsize length);

/* Whether a macro use begins at `tokens`, which end with FX_END. */
bool fx_macros_begin_use(const FxMacros *macros, const FxSymbol *tokens);

/* Replaces the FxSymbol contents of `expansion` by that of the use at `tokens`. Returns the number
 * of tokens that the use takes up, at most `count`. */
guint32 fx_macros_expand(FxMacros *macros, const FxSymbol *tokens, guint32 count,
                         GArray *expansion);

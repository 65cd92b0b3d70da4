/* What the user's compiler is and what it compiles for, read from its predefined macros. */
#include "instrument/target.h"

/* The first row whose macros are all defined holds. */
typedef struct {
    const char *macros[3];
    const char *argument;
} Rule;

static const Rule triples[] = {
    {{"__x86_64__", "_WIN32"}, "x86_64-w64-mingw32"},
    {{"__i386__", "_WIN32"}, "i686-w64-mingw32"},
    {{"__aarch64__", "_WIN32"}, "aarch64-w64-mingw32"},
    {{"__x86_64__", "__ILP32__"}, "x86_64-linux-gnux32"},
    {{"__x86_64__"}, "x86_64-linux-gnu"},
    {{"__i386__"}, "i686-linux-gnu"},
    {{"__AARCH64EB__"}, "aarch64_be-linux-gnu"},
    {{"__aarch64__"}, "aarch64-linux-gnu"},
    {{"__ARMEB__"}, "armebv7-none-eabi"},
    {{"__arm__", "__linux__"}, "armv7-linux-gnueabihf"},
    {{"__arm__"}, "armv7-none-eabi"},
    {{"__powerpc64__", "__LITTLE_ENDIAN__"}, "powerpc64le-linux-gnu"},
    {{"__powerpc64__"}, "powerpc64-linux-gnu"},
    {{"__powerpc__"}, "powerpc-linux-gnu"},
    {{"__riscv", "__LP64__"}, "riscv64-linux-gnu"},
    {{"__riscv"}, "riscv32-none-elf"},
    {{"__s390x__"}, "s390x-linux-gnu"},
    {{"__loongarch64"}, "loongarch64-linux-gnu"},
    {{"__mips64", "__MIPSEB__"}, "mips64-linux-gnuabi64"},
    {{"__mips64"}, "mips64el-linux-gnuabi64"},
    {{"__MIPSEB__"}, "mips-linux-gnu"},
    {{"__MIPSEL__"}, "mipsel-linux-gnu"},
    {{"__wasm64__"}, "wasm64-wasi"},
    {{"__wasm__"}, "wasm32-wasi"},
    {{"__AVR__"}, "avr"},
    {{"__MSP430__"}, "msp430"},
    /* A processor that libclang may not know: any with the same sizes will do. */
    {{"__LP64__"}, "riscv64-none-elf"},
    {{nullptr}, "riscv32-none-elf"},
};

/* Options that change the language or the layout of types, but no macro. */
static const char *const features[] = {"short-enums", "ms-extensions", "pack-struct", "blocks"};

FxTarget fx_target_of(const FxText *text, const char *const *flags)
{
    FxTarget target = {text, flags, FX_COMPILER_OTHER, false};
    if (fx_target_defines(&target, "__TINYC__"))
        target.compiler = FX_COMPILER_TCC;
    else if (fx_target_defines(&target, "__clang__"))
        target.compiler = FX_COMPILER_CLANG;
    else if (fx_target_defines(&target, "__GNUC__"))
        target.compiler = FX_COMPILER_GCC;
    target.optimised =
        fx_target_defines(&target, "__OPTIMIZE__") && target.compiler != FX_COMPILER_TCC;
    return target;
}

bool fx_target_defines(const FxTarget *target, const char *macro)
{
    return g_hash_table_contains(target->text->predefined, macro);
}

gint64 fx_target_number(const FxTarget *target, const char *macro)
{
    const char *value = g_hash_table_lookup(target->text->predefined, macro);
    return value ? g_ascii_strtoll(value, nullptr, 0) : 0;
}

bool fx_target_is_c23(const FxTarget *target)
{
    return fx_target_number(target, "__STDC_VERSION__") >= FX_C23;
}

bool fx_target_has_feature(const FxTarget *target, const char *name)
{
    g_autofree char *on = g_strconcat("-f", name, nullptr);
    g_autofree char *off = g_strconcat("-fno-", name, nullptr);
    bool has = false;
    for (const char *const *flag = target->flags; *flag; flag++)
        has = g_str_equal(*flag, on) || (has && !g_str_equal(*flag, off));
    return has;
}

const char *fx_target_flag(const FxTarget *target, const char *prefix)
{
    const char *found = nullptr;
    for (const char *const *flag = target->flags; *flag; flag++)
        if (g_str_has_prefix(*flag, prefix))
            found = *flag;
    return found;
}

static const char *triple_of(const FxTarget *target)
{
    const Rule *rule = triples;
    for (const char *const *macro = rule->macros; *macro;)
        macro = fx_target_defines(target, *macro) ? macro + 1 : (++rule)->macros;
    return rule->argument;
}

static char *standard_of(const FxTarget *target, bool as_c17)
{
    gint64 version = as_c17 ? 201710 : fx_target_number(target, "__STDC_VERSION__");
    const char *year = version > FX_C23    ? "2y"
                       : version == FX_C23 ? "23"
                       : version >= 201112 ? "17"
                                           : "99";
    return g_strconcat("-std=", fx_target_defines(target, "__STRICT_ANSI__") ? "c" : "gnu",
                       version >= 199901 ? year : "89", nullptr);
}

GStrv fx_target_parser_arguments(const FxTarget *target, bool as_c17)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *standard = standard_of(target, as_c17);
    g_strv_builder_add_many(arguments, "-xc", "-target", triple_of(target), standard, "-undef",
                            "-nostdinc", "--gcc-toolchain=/nonexistent", "-Wno-everything",
                            "-ferror-limit=0", "-fno-spell-checking", "-fbracket-depth=100000",
                            "-Werror=implicit-function-declaration", "-fheinous-gnu-extensions",
                            nullptr);
    /* Without it libclang still builds a flow graph of each function, for its warnings. */
    g_strv_builder_add(arguments, "-w");
    g_strv_builder_add(arguments, fx_target_defines(target, "__CHAR_UNSIGNED__") ? "-funsigned-char"
                                                                                 : "-fsigned-char");
    if (fx_target_number(target, "__SIZEOF_WCHAR_T__") == 2)
        g_strv_builder_add(arguments, "-fshort-wchar");
    if (fx_target_number(target, "__ARM_SIZEOF_MINIMAL_ENUM") == 1)
        g_strv_builder_add(arguments, "-fshort-enums");
    for (gsize i = 0; i < G_N_ELEMENTS(features); i++) {
        g_autofree char *flag = g_strconcat("-f", features[i], nullptr);
        if (fx_target_has_feature(target, features[i]))
            g_strv_builder_add(arguments, flag);
    }
    return g_strv_builder_end(arguments);
}

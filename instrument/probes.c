/* The C text of coverage on each target.
 *
 * A function's entry sets `__fxb` to the address of the unit's counters. Counter n, from 1, is
 * then at `__fxb + 8 * (n - 1)`. */
#include "instrument/probes.h"

/* Tells a link to add the runtime, where no C code refers to it. */
#define NEEDS_RUNTIME                                                                              \
    "extern char *__fxcov_process(struct __fxcov_unit *); static char *(*const __fxcov_runtime)"   \
    "(struct __fxcov_unit *) __attribute__((__used__)) = __fxcov_process;"

/* A way to reach the counters. */
typedef struct {
    const char *declarations;
    const char *entry;
} Access;

/* A way to increment one: the text on each side of its offset from `__fxb`. */
typedef struct {
    const char *before;
    const char *after;
    bool is_statement;
} Increment;

/* One instruction sequence, with its slow path out of line, so that a leaf function stays one. */
static const Access x86_64_linux_thread = {
    "extern long __fxcov_slot __attribute__((__visibility__(\"hidden\")));", FX_BASE_DECLARATION
    "; __asm__ __volatile__ __FX_INLINE(\"mov %1,%0;mov %%fs:(%0),%0;add 16+%2,%0;jnc .Lfx%=;"
    ".Lfy%=:;.subsection 1;.Lfx%=:lea -128(%%rsp),%%rsp;lea %2,%0;push %0;"
    "call __fxcov_enter;pop %0;lea 128(%%rsp),%%rsp;jmp .Lfy%=;.previous\""
    ":\"=&r\"(__fxb):\"m\"(__fxcov_slot),\"m\"(__fxcov_this));"};

/* COFF has no subsections, so the compiler places the slow path. The slot is named in the text,
 * since gcc would load an operand's address first. */
static const Access x86_64_windows_thread = {
    NEEDS_RUNTIME, FX_BASE_DECLARATION
    "; __asm__ __volatile__ __FX_INLINE(\"mov __fxcov_slot(%%rip),%0;mov %%gs:(%0),%0\""
    ":\"=r\"(__fxb)); if (__builtin_expect((__fxcov_count)__fxb >> 63, 1))"
    " __asm__ __volatile__ __FX_INLINE(\"add 16+%1,%0\":\"+r\"(__fxb):\"m\"(__fxcov_this));"
    " else __asm__ __volatile__ __FX_INLINE(\"lea %1,%0;push %0;call __fxcov_enter;pop %0\""
    ":\"=r\"(__fxb):\"m\"(__fxcov_this));"};

/* Where no file is mapped, the counters are at a fixed address. */
static const Access in_memory = {NEEDS_RUNTIME, FX_BASE_DECLARATION " = (char *)__fxcov_spare;"};

static const Access portable_thread = {
    "extern char *__fxcov_thread(struct __fxcov_unit *); static __thread char *__fxcov_base;",
    FX_BASE_DECLARATION
    " = __fxcov_base ? __fxcov_base : (__fxcov_base = __fxcov_thread(&__fxcov_this));"};

static const Access portable_process = {
    "extern char *__fxcov_process(struct __fxcov_unit *); static char *__fxcov_base;",
    FX_BASE_DECLARATION
    " = __fxcov_base ? __fxcov_base : (__fxcov_base = __fxcov_process(&__fxcov_this));"};

/* The compiler is told of no memory, so it neither keeps a counter in a register, where a kill
 * would lose it, nor reloads the program's own data. */
static const Increment x86_64_increment = {"__asm__ __volatile__ __FX_INLINE(\"incq ",
                                           "(%0)\"::\"r\"(__fxb))", true};
static const Increment x86_64_atomic_increment = {"__asm__ __volatile__ __FX_INLINE(\"lock; incq ",
                                                  "(%0)\"::\"r\"(__fxb))", true};
static const Increment portable_increment = {"++*(volatile __fxcov_count *)(__fxb + ", ")", false};
static const Increment portable_atomic_increment = {"__atomic_fetch_add((__fxcov_count *)(__fxb + ",
                                                    "), 1, 0)", false};

/* Compilers would call libgcc for this, which a program without the C library cannot link. */
static const Increment aarch64_atomic_increment = {
    "do { __fxcov_count __fxv; int __fxs; __asm__ __volatile__(\"1:ldxr %0,[%2];add %0,%0,1;"
    "stxr %w1,%0,[%2];cbnz %w1,1b\":\"=&r\"(__fxv),\"=&r\"(__fxs):\"r\"(__fxb + ",
    ")); } while (0)", true};

/* For processors whose atomics stop at 32 bits: the thread that wraps the low half carries. */
#define HALVES_INCREMENT(low, high)                                                                \
    {"__extension__({unsigned *__fxh = (unsigned *)(__fxb + ",                                     \
     "); __atomic_add_fetch(__fxh + " low ", 1, 0) || __atomic_add_fetch(__fxh + " high            \
     ", 1, 0);})",                                                                                 \
     false}
static const Increment little_halves_increment = HALVES_INCREMENT("0", "1");
static const Increment big_halves_increment = HALVES_INCREMENT("1", "0");

struct FxProbes {
    const FxTarget *target;
    char *entry;
    const Access *access;
    const Increment *increment;
    char *before;
    bool any_alone;
};

/* Whether the text may use x86-64 assembly in AT&T syntax, with data within reach of %rip. */
static bool speaks_x86_64(const FxTarget *target)
{
    return fx_target_defines(target, "__x86_64__") && !fx_target_defines(target, "__ILP32__") &&
           target->compiler != FX_COMPILER_OTHER && !fx_target_flag(target, "-masm=intel") &&
           !fx_target_defines(target, "__code_model_large__");
}

/* The systems on which the runtime maps the file. */
static bool maps_counters(const FxTarget *target)
{
    return fx_target_defines(target, "__linux__") || fx_target_defines(target, "_WIN32");
}

static bool has_threads(const FxTarget *target)
{
    return maps_counters(target) || fx_target_defines(target, "__unix__") ||
           fx_target_defines(target, "__wasm_atomics__");
}

static bool has_thread_storage(const FxTarget *target)
{
    return target->compiler <= FX_COMPILER_CLANG && fx_target_number(target, "__STDC_HOSTED__") &&
           !fx_target_flag(target, "-nostartfiles") && maps_counters(target);
}

static const Access *choose_access(const FxTarget *target, bool per_thread)
{
    if (!maps_counters(target))
        return &in_memory;
    if (!per_thread)
        return &portable_process;
    if (!speaks_x86_64(target))
        return &portable_thread;
    return fx_target_defines(target, "_WIN32") ? &x86_64_windows_thread : &x86_64_linux_thread;
}

static bool is_big_endian(const FxTarget *target)
{
    return g_strcmp0(g_hash_table_lookup(target->text->predefined, "__BYTE_ORDER__"),
                     "__ORDER_BIG_ENDIAN__") == 0;
}

static const Increment *choose_increment(const FxTarget *target, bool atomic)
{
    if (speaks_x86_64(target))
        return atomic ? &x86_64_atomic_increment : &x86_64_increment;
    if (atomic && fx_target_defines(target, "__aarch64__") &&
        target->compiler <= FX_COMPILER_CLANG && !has_thread_storage(target))
        return &aarch64_atomic_increment;
    if (atomic && fx_target_number(target, "__GCC_ATOMIC_LLONG_LOCK_FREE") == 2)
        return &portable_atomic_increment;
    if (atomic && fx_target_number(target, "__GCC_ATOMIC_INT_LOCK_FREE") == 2 &&
        fx_target_number(target, "__SIZEOF_INT__") == 4)
        return is_big_endian(target) ? &big_halves_increment : &little_halves_increment;
    return &portable_increment;
}

/* `asm inline` keeps the text's length out of the inliner's sums. */
static char *spell(const FxTarget *target, const char *text)
{
    bool has_inline =
        (target->compiler == FX_COMPILER_GCC && fx_target_number(target, "__GNUC__") >= 9) ||
        fx_target_number(target, "__clang_major__") >= 11;
    GString *spelling = g_string_new(text);
    g_string_replace(spelling, "__FX_INLINE", has_inline ? "__inline__" : "", 0);
    return g_string_free(spelling, false);
}

FxProbes *fx_probes_new(const FxTarget *target, bool atomic)
{
    bool per_thread = !atomic && has_thread_storage(target);
    FxProbes *probes = g_new0(FxProbes, 1);
    probes->target = target;
    probes->access = choose_access(target, per_thread);
    probes->entry = spell(target, probes->access->entry);
    probes->increment = choose_increment(target, atomic || (!per_thread && has_threads(target)));
    probes->before = spell(target, probes->increment->before);
    return probes;
}

void fx_probes_free(FxProbes *probes)
{
    g_free(probes->entry);
    g_free(probes->before);
    g_free(probes);
}

const char *fx_probes_entry(const FxProbes *probes)
{
    return probes->entry;
}

static guint64 offset_of(FxValue counter)
{
    return (guint64)(counter - 1) * 8;
}

static void append_probe(FxProbes *probes, FxValue counter, bool alone, GString *text)
{
    probes->any_alone |= alone;
    if (alone)
        g_string_append_printf(text, "__fxcov_hit(%u)", counter);
    else
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT "%s", probes->before,
                               offset_of(counter), probes->increment->after);
}

void fx_probes_statement(FxProbes *probes, FxValue counter, bool alone, GString *text)
{
    append_probe(probes, counter, alone, text);
    g_string_append_c(text, ';');
}

void fx_probes_expression(FxProbes *probes, FxValue counter, bool alone, GString *text)
{
    bool wraps = probes->increment->is_statement && !alone;
    g_string_append(text, wraps ? "__extension__({" : "");
    append_probe(probes, counter, alone, text);
    g_string_append(text, wraps ? ";})" : "");
}

bool fx_probes_can_tally(const FxProbes *probes)
{
    return probes->target->optimised && probes->increment == &x86_64_increment;
}

void fx_probes_tally(const FxProbes *probes, FxValue counter, bool hides, GString *text)
{
    g_autofree char *opening = spell(probes->target, "__asm__ __volatile__ __FX_INLINE(");
    g_string_append_printf(text, "%s\"addq %%0,%" G_GUINT64_FORMAT "(%%1)\":%s\"r\"(" FX_BASE "));",
                           opening, offset_of(counter),
                           hides ? "\"+r\"(" FX_TALLY "):" : ":\"r\"(" FX_TALLY "),");
}

/* A string constant, which compilers read much faster than a list of numbers. */
static void append_bytes(GString *text, GBytes *bytes)
{
    constexpr int BYTES_PER_LINE = 256;
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    g_string_append_c(text, '"');
    for (gsize i = 0; i < size; i++) {
        char escape[] = {'\\', (char)('0' + (data[i] >> 6)), (char)('0' + ((data[i] >> 3) & 7)),
                         (char)('0' + (data[i] & 7))};
        if (i && i % BYTES_PER_LINE == 0)
            g_string_append(text, "\"\n\"");
        g_string_append_len(text, escape, sizeof escape);
    }
    g_string_append_c(text, '"');
}

static const char *registration_attributes(const FxTarget *target)
{
    if (fx_target_defines(target, "_WIN32"))
        return "__used__, __section__(\".CRT$XTZ_fxcovM\")";
    /* Without `retain`, lld's --gc-sections drops a section that only __start_ refers to. */
    bool retains =
        fx_target_defines(target, "__ELF__") && fx_target_number(target, "__clang_major__") >= 13;
    return retains || (fx_target_defines(target, "__linux__") &&
                       fx_target_number(target, "__GNUC__") >= 11)
               ? "__used__, __retain__, __section__(\"fxcov_units\")"
               : "__used__, __section__(\"fxcov_units\")";
}

void fx_probes_unit(const FxProbes *probes, const FxMap *map, GString *prologue)
{
    g_autoptr(GBytes) packed = fx_map_pack(map);
    g_string_append(
        prologue, "__extension__ typedef unsigned long long __fxcov_count;\n"
                  "struct __fxcov_unit { const char *map; __fxcov_count *spare; char *offset; };\n"
                  "static const char __fxcov_map[] =\n");
    append_bytes(prologue, packed);
    g_string_append_printf(
        prologue,
        ";\nstatic __fxcov_count __fxcov_spare[%u];\n"
        "static struct __fxcov_unit __fxcov_this = {__fxcov_map, __fxcov_spare, 0};\n"
        "static struct __fxcov_unit *%s__fxcov_listed __attribute__((%s)) = &__fxcov_this;\n%s\n",
        MAX(map->counter_count, 1),
        /* Firmware copies only the writable sections that its linker script names. */
        has_threads(probes->target) ? "" : "const ", registration_attributes(probes->target),
        probes->access->declarations);
    if (probes->any_alone)
        g_string_append_printf(prologue,
                               "static void __fxcov_hit(long n) { %s __fxb += 8 * n; %s-8%s; }\n",
                               probes->entry, probes->before, probes->increment->after);
}

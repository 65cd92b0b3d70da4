/* Finds the text in a binary that tells of when, where and by what it was built. */
#include "repro/clues.h"

static constexpr int SHORTEST_TEXT = 4;

#define MONTH_AND_DAY "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [ 123]\\d"
#define CLOCK "(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d"
#define PATH_START "(?<![\\w./\\\\:~$})%*-])(?:/|[A-Za-z]:[/\\\\])(?=[\\w.\\x80-\\xff])"
#define SOURCE_SUFFIX "\\.(?:[chSs]|cc|[ch]pp|[ch]xx|inc|rs|gcda|profraw)\\b"

/* GCC names its temporary files "ccAb12Cd.o", and Clang "main-3f09a1.o". */
#define RANDOM_PART                                                                                \
    "(?:(?<=[/\\\\]cc)[A-Za-z0-9]{6}(?=\\.(?:[os]|lt.*|debug.*)$)|-[0-9a-f]{6}(?=\\.o(?:bj)?$))"

typedef enum {
    PATTERN_CLUE,
    PATTERN_RANDOM_PART,
    PATTERN_SOURCE_FILE,
    PATTERN_SYSTEM_PATH,
    PATTERN_COUNT,
} Pattern;

/* The cause that each group of PATTERN_CLUE stands for. */
static const FxCause group_causes[] = {FX_CAUSE_TOOLCHAIN, FX_CAUSE_RANDOM_SEED,
                                       FX_CAUSE_DATE_MACRO, FX_CAUSE_BUILD_PATH};

static const char *const patterns[PATTERN_COUNT] = {
    [PATTERN_CLUE] =
        ("((?:GCC: \\(|GNU (?:C|C\\+\\+|GIMPLE|AS) ?\\d|clang version \\d|Linker: .{0,20}LLD).*)"
         "|(\\.gnu\\.lto_\\S{0,999}\\.[0-9a-f]{12,16}$)"
         "|((?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) " MONTH_AND_DAY " " CLOCK " \\d{4}"
         "|" MONTH_AND_DAY " \\d{4}"
         /* A time after an ISO date, such as a release's, is not __TIME__. */
         "|(?<![\\d:])(?<!-\\d\\d[ T])" CLOCK "(?![\\d:]))"
         /* A file's name may have spaces and be followed by more text. */
         "|(" PATH_START "(?:[^\\n:\"]{0,1024}?" SOURCE_SUFFIX "(?![/\\\\])|[^\\n:\"]*))"),
    [PATTERN_RANDOM_PART] = RANDOM_PART,
    [PATTERN_SOURCE_FILE] = ("[/\\\\].*[/\\\\].*" SOURCE_SUFFIX "$"),
    [PATTERN_SYSTEM_PATH] = ("^/(?:usr(?!/(?:local/)?src/)|lib\\w*|s?bin|etc|dev|proc|sys|nix/store"
                             /* A compiler's own headers. */
                             "|opt/.*/lib\\w*/(?:gcc|clang)/.*/include(?:-fixed)?)"
                             "(?:/|$)|^(?i:[a-z]:[/\\\\](?:windows|program files))"),
};

static const GRegex *regex(Pattern pattern)
{
    static GRegex *compiled[PATTERN_COUNT];
    if (!compiled[pattern])
        compiled[pattern] =
            g_regex_new(patterns[pattern], G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, nullptr);
    return compiled[pattern];
}

static bool matches(Pattern pattern, const char *text)
{
    return g_regex_match(regex(pattern), text, 0, nullptr);
}

bool fx_is_any_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' ||
           (g_ascii_isalpha(path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\'));
}

const char *fx_any_basename(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

char *fx_stable_object_name(const char *path)
{
    if (!fx_is_any_absolute(path))
        return g_strdup(fx_any_basename(path));
    g_autofree char *stable =
        g_regex_replace_literal(regex(PATTERN_RANDOM_PART), path, -1, 0, "", 0, nullptr);
    return g_strdup(fx_any_basename(stable ? stable : path));
}

static bool is_text_byte(guchar byte)
{
    return byte >= ' ' ? byte != 0x7F && byte != 0xFF : byte == '\n' || byte == '\t';
}

gsize fx_next_text(const GString *bytes, gsize *offset)
{
    for (gsize from = *offset; from < bytes->len;) {
        gsize end = from + strlen(bytes->str + from);
        gsize start = end;
        while (start > from && is_text_byte((guchar)bytes->str[start - 1]))
            start--;
        if (end - start >= SHORTEST_TEXT) {
            *offset = start;
            return end - start;
        }
        from = end + 1;
    }
    return 0;
}

/* Where the toolchain, not the program, put a path. */
static bool holds_toolchain_paths(const FxRegion *region)
{
    return region->role == FX_REGION_DEBUG || g_str_equal(region->name, ".dynstr");
}

/* A single name such as /build or /src is what prefix maps give, in distributions' start-up
 * objects too, so it proves nothing. Returns false for a path that is no clue at all. */
static bool judge_path(FxClue *clue, const FxRegion *region)
{
    if (matches(PATTERN_SYSTEM_PATH, clue->text))
        return false;
    if (matches(PATTERN_RANDOM_PART, clue->text))
        clue->cause = FX_CAUSE_TEMPORARY_NAME;
    bool is_nested = strlen(clue->text) > 5 && fx_any_basename(clue->text) > clue->text + 3;
    bool is_text = g_utf8_validate(clue->text, -1, nullptr);
    clue->is_suspect = matches(PATTERN_SOURCE_FILE, clue->text) ||
                       (holds_toolchain_paths(region) && is_nested && is_text);
    /* Code and tables are full of bytes that begin like a path. */
    return clue->is_suspect || is_nested || (is_text && g_str_has_suffix(region->name, "_str"));
}

static void add_clue(GArray *clues, const GMatchInfo *match, gsize offset, const FxRegion *region)
{
    gint group = g_match_info_get_match_count(match) - 1;
    gint start = 0;
    g_match_info_fetch_pos(match, group, &start, nullptr);
    FxClue clue = {group_causes[group - 1], offset + (gsize)start, g_match_info_fetch(match, group),
                   true};
    /* Digits that continue a word, as in "i16:16:32", are seldom a time. */
    bool is_in_word = start > 0 && g_ascii_isdigit(clue.text[0]) &&
                      g_ascii_isalpha(g_match_info_get_string(match)[start - 1]);
    if (clue.cause == FX_CAUSE_TOOLCHAIN || is_in_word)
        clue.is_suspect = false;
    if (clue.cause != FX_CAUSE_BUILD_PATH || judge_path(&clue, region))
        g_array_append_val(clues, clue);
    else
        g_free(clue.text);
}

static void clear_clue(gpointer clue)
{
    g_free(((FxClue *)clue)->text);
}

GArray *fx_clues_find(const GString *bytes, const FxRegion *region)
{
    GArray *clues = g_array_new(false, false, sizeof(FxClue));
    g_array_set_clear_func(clues, clear_clue);
    for (gsize offset = 0, length; (length = fx_next_text(bytes, &offset)) > 0; offset += length) {
        const char *text = bytes->str + offset;
        /* Most text is the names of symbols, and every clue has one of these. */
        if (!strpbrk(text, " ./:"))
            continue;
        g_autoptr(GMatchInfo) match = nullptr;
        g_regex_match(regex(PATTERN_CLUE), text, 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, nullptr))
            add_clue(clues, match, offset, region);
    }
    return clues;
}

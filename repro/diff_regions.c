/* Compares two builds section by section, so that a shift in one does not flood the report.
 *
 * The first pass finds the text that differs, such as a path. Longer text moves what follows it,
 * and so changes each reference to that. The second pass tells such references from real changes.
 */
#include "common/each.h"
#include "repro/clues.h"
#include "repro/comparison.h"

/* Two builds of a region whose bytes or place differ. */
typedef struct {
    const FxRegion *regions[2];
    GString *bytes[2]; /* with zeros for the text that was reported */
    bool has_reflowed; /* it holds text whose length differs */
} Change;

static void clear_change(gpointer data)
{
    Change *change = data;
    g_string_free(change->bytes[0], true);
    g_string_free(change->bytes[1], true);
}

static const char *clue_text(gconstpointer clue)
{
    return ((const FxClue *)clue)->text;
}

/* Reports each clue that only one build has, beside the other's of the same cause and rank. */
static void report_clues(const FxComparison *comparison, Change *change, FxCause cause,
                         const GArray *pairs)
{
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_autoptr(GPtrArray) second = g_ptr_array_new();
    for (guint i = 0; i < pairs->len; i++) {
        const FxClue *a = g_array_index(pairs, FxPair, i).sides[0];
        const FxClue *b = g_array_index(pairs, FxPair, i).sides[1];
        if ((!a || !b) && (a ? a : b)->cause == cause)
            g_ptr_array_add(a ? first : second, (gpointer)(a ? a : b));
    }
    /* Text without a counterpart was added to the program, whatever it looks like. */
    for (guint i = 0; i < MIN(first->len, second->len); i++) {
        const FxClue *a = first->pdata[i], *b = second->pdata[i];
        fx_findings_add(comparison->findings, cause, comparison->layouts[0]->name,
                        "%s: \"%s\" vs \"%s\"", change->regions[0]->name, a->text, b->text);
        memset(change->bytes[0]->str + a->offset, 0, strlen(a->text));
        memset(change->bytes[1]->str + b->offset, 0, strlen(b->text));
        change->has_reflowed |= strlen(a->text) != strlen(b->text);
    }
}

static void compare_clues(const FxComparison *comparison, Change *change)
{
    g_autoptr(GArray) first_clues = fx_clues_find(change->bytes[0], change->regions[0]);
    g_autoptr(GArray) second_clues = fx_clues_find(change->bytes[1], change->regions[1]);
    g_autoptr(GPtrArray) first = fx_elements_of(first_clues);
    g_autoptr(GPtrArray) second = fx_elements_of(second_clues);
    g_autoptr(GArray) pairs = fx_pair_by_name((GPtrArray *[]){first, second}, clue_text);
    for (FxCause cause = 0; cause < FX_CAUSE_COUNT && pairs->len > 0; cause++)
        report_clues(comparison, change, cause, pairs);
}

static bool holds_resized_field(const FxComparison *comparison, const FxRegion *region)
{
    for (guint i = 0; i < comparison->resized_fields->len; i++)
        if (g_array_index(comparison->resized_fields, guint64, i) - region->offset < region->size)
            return true;
    return false;
}

static void report_signature(const FxComparison *comparison, const char *evidence)
{
    if (!comparison->ignores_signature)
        fx_findings_add(comparison->findings, FX_CAUSE_SIGNATURE, nullptr, "%s", evidence);
}

static bool is_blank(const GString *bytes)
{
    return bytes->len == 0 ||
           (bytes->str[0] == '\0' && memcmp(bytes->str, bytes->str + 1, bytes->len - 1) == 0);
}

static void report_lone_region(const FxComparison *comparison, const FxRegion *region, int side)
{
    g_autofree char *evidence =
        g_strdup_printf("%s: only in the %s", region->name, side == 0 ? "first" : "second");
    g_autoptr(GString) bytes =
        fx_layout_read_region(comparison->layouts[side], comparison->readers[side], region);
    if (region->role == FX_REGION_SIGNATURE)
        report_signature(comparison, evidence);
    else if (region->role == FX_REGION_TABLE && !is_blank(bytes))
        fx_comparison_defer(comparison, region->name, g_steal_pointer(&evidence), FX_CAUSE_CONTENT,
                            true);
    else if (region->role != FX_REGION_TABLE)
        fx_findings_add(comparison->findings,
                        region->role == FX_REGION_DEBUG ? FX_CAUSE_DEBUG_INFO : FX_CAUSE_CONTENT,
                        comparison->layouts[0]->name, "%s", evidence);
}

static void find_change(const FxComparison *comparison, const FxPair *pair, GArray *changes)
{
    Change change = {.regions = {pair->sides[0], pair->sides[1]}};
    for (int side = 0; side < 2; side++)
        change.bytes[side] = fx_layout_read_region(comparison->layouts[side],
                                                   comparison->readers[side], change.regions[side]);
    change.has_reflowed = holds_resized_field(comparison, change.regions[0]);
    if (!g_string_equal(change.bytes[0], change.bytes[1])) {
        compare_clues(comparison, &change);
    } else if (change.regions[0]->address == change.regions[1]->address && !change.has_reflowed) {
        clear_change(&change);
        return;
    }
    g_array_append_val(changes, change);
}

/* A range of addresses whose contents lie elsewhere in the second build. */
typedef struct {
    guint32 addresses[2];
    guint64 sizes[2];
    bool has_reflowed; /* so they did not all move by the same distance */
} Move;

/* The sections of an object, of which there may be thousands, all begin at 0 and make one move. */
static void add_move(GArray *moves, Move move)
{
    Move *last = moves->len > 0 ? &g_array_index(moves, Move, moves->len - 1) : nullptr;
    if (!last || memcmp(last->addresses, move.addresses, sizeof move.addresses) != 0) {
        g_array_append_val(moves, move);
        return;
    }
    for (int side = 0; side < 2; side++)
        last->sizes[side] = MAX(last->sizes[side], move.sizes[side]);
    last->has_reflowed |= move.has_reflowed;
}

static GArray *find_moves(GArray *changes)
{
    GArray *moves = g_array_new(false, false, sizeof(Move));
    FX_ARRAY_FOREACH (const Change, change, changes) {
        const FxRegion *a = change->regions[0], *b = change->regions[1];
        Move move = {{(guint32)a->address, (guint32)b->address},
                     {a->memory_size, b->memory_size},
                     change->has_reflowed || a->memory_size != b->memory_size};
        if (a->role != FX_REGION_DEBUG && a->memory_size > 0 &&
            (move.has_reflowed || a->address != b->address))
            add_move(moves, move);
    }
    return moves;
}

/* Whether two addresses can name the same thing in a region that moved or reflowed. */
static bool are_moved_addresses(const GArray *moves, guint32 first, guint32 second)
{
    FX_ARRAY_FOREACH (const Move, move, moves) {
        guint32 first_offset = first - move->addresses[0];
        guint32 second_offset = second - move->addresses[1];
        if (first_offset <= move->sizes[0] && second_offset <= move->sizes[1] &&
            (first_offset == second_offset || move->has_reflowed))
            return true;
    }
    return false;
}

/* How many bytes at `offset` are an address that changed with the layout or the image base, or 0.
 * It may be absolute, relative to the base, or, as in x86 code, relative to its own end. */
static gsize measure_reference(const FxComparison *comparison, const GArray *moves,
                               const Change *change, gsize offset)
{
    gsize room = MIN(change->bytes[0]->len - offset, 8);
    guint64 words[2], absolute[2];
    guint32 relative[2];
    for (int side = 0; side < 2; side++) {
        words[side] = fx_load(change->bytes[side]->str + offset, room);
        absolute[side] = words[side] - comparison->layouts[side]->image.base;
        relative[side] = (guint32)(change->regions[side]->address + offset + 4 + words[side]);
    }
    if (room == 8 && absolute[0] == absolute[1])
        return 8;
    if (room < 4)
        return 0;
    if ((guint32)absolute[0] == (guint32)absolute[1] ||
        are_moved_addresses(moves, (guint32)absolute[0], (guint32)absolute[1]))
        return room == 8 && absolute[0] >> 32 == 0 && absolute[1] >> 32 == 0 ? 8 : 4;
    return are_moved_addresses(moves, relative[0], relative[1]) ||
                   are_moved_addresses(moves, (guint32)words[0], (guint32)words[1])
               ? 4
               : 0;
}

/* The first byte that differs and is not part of such an address, or the size if there is none. */
static gsize find_real_difference(const FxComparison *comparison, const GArray *moves,
                                  const Change *change)
{
    const char *a = change->bytes[0]->str, *b = change->bytes[1]->str;
    gsize size = change->bytes[0]->len;
    for (gsize at = 0; at < size;) {
        if (a[at] == b[at]) {
            at++;
            continue;
        }
        gsize end = at;
        for (gsize back = 0; back < 8 && back <= at; back++)
            end = MAX(end, at - back + measure_reference(comparison, moves, change, at - back));
        if (end == at)
            return at;
        at = end;
    }
    return size;
}

/* Tables of numbers hold runs that pass for text, but seldom a word. */
static bool has_word(const char *text)
{
    gsize letters = 0;
    for (; *text && letters < 4; text++)
        letters = g_ascii_islower(*text) ? letters + 1 : 0;
    return letters == 4;
}

static GPtrArray *find_texts(const GString *bytes)
{
    GPtrArray *texts = g_ptr_array_new();
    for (gsize offset = 0, length; (length = fx_next_text(bytes, &offset)) > 0; offset += length)
        if (g_str_is_ascii(bytes->str + offset) && has_word(bytes->str + offset))
            g_ptr_array_add(texts, bytes->str + offset);
    return texts;
}

static const char *text_itself(gconstpointer text)
{
    return text;
}

/* Describes the first text that only one build has, or returns null. */
static char *describe_changed_text(const Change *change)
{
    g_autoptr(GPtrArray) first = find_texts(change->bytes[0]);
    g_autoptr(GPtrArray) second = find_texts(change->bytes[1]);
    g_autoptr(GArray) pairs = fx_pair_by_name((GPtrArray *[]){first, second}, text_itself);
    const char *lone[2] = {nullptr, nullptr};
    for (guint i = 0; i < pairs->len; i++)
        for (int side = 0; side < 2; side++)
            if (!lone[side] && !g_array_index(pairs, FxPair, i).sides[!side])
                lone[side] = g_array_index(pairs, FxPair, i).sides[side];
    if (!lone[0] && !lone[1])
        return nullptr;
    return g_strdup_printf("%s: \"%.100s\" vs \"%.100s\"", change->regions[0]->name,
                           lone[0] ? lone[0] : "", lone[1] ? lone[1] : "");
}

static char *describe_difference(const Change *change, gsize offset)
{
    const GString *a = change->bytes[0], *b = change->bytes[1];
    const char *name = change->regions[0]->name;
    if (a->len != b->len)
        return g_strdup_printf("%s: %zu bytes vs %zu", name, a->len, b->len);
    while (offset < a->len && a->str[offset] == b->str[offset])
        offset++;
    return g_strdup_printf("%s: from offset 0x%zX of %zu bytes", name, offset, a->len);
}

/* Describes a change in code or data that no reported text explains, or returns null. */
static char *find_real_change(const FxComparison *comparison, const GArray *moves,
                              const Change *change)
{
    if (change->has_reflowed)
        return describe_changed_text(change);
    gsize size = change->bytes[0]->len;
    gsize offset =
        size == change->bytes[1]->len ? find_real_difference(comparison, moves, change) : G_MAXSIZE;
    if (offset == size)
        return nullptr;
    char *text = describe_changed_text(change);
    return text ? text : describe_difference(change, offset);
}

static void judge_change(const FxComparison *comparison, const GArray *moves, const Change *change)
{
    const FxRegion *region = change->regions[0];
    if (g_string_equal(change->bytes[0], change->bytes[1]))
        return;
    if (region->role == FX_REGION_SIGNATURE) {
        report_signature(comparison, "the certificate tables differ");
        return;
    }
    g_autofree char *evidence =
        region->role == FX_REGION_PROGRAM ? find_real_change(comparison, moves, change) : nullptr;
    if (evidence) {
        fx_findings_add(comparison->findings, FX_CAUSE_CONTENT, comparison->layouts[0]->name, "%s",
                        evidence);
    } else if (!change->has_reflowed) {
        g_autofree char *name = g_strconcat(
            region->role == FX_REGION_PROGRAM ? "addresses in " : "", region->name, nullptr);
        fx_comparison_defer(
            comparison, name, describe_difference(change, 0),
            region->role == FX_REGION_DEBUG ? FX_CAUSE_DEBUG_INFO : FX_CAUSE_CONTENT, true);
    }
}

static const char *region_name(gconstpointer region)
{
    return ((const FxRegion *)region)->name;
}

void fx_compare_regions(const FxComparison *comparison)
{
    g_autoptr(GPtrArray) first = fx_elements_of(comparison->layouts[0]->regions);
    g_autoptr(GPtrArray) second = fx_elements_of(comparison->layouts[1]->regions);
    g_autoptr(GArray) pairs = fx_pair_by_name((GPtrArray *[]){first, second}, region_name);
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    g_array_set_clear_func(changes, clear_change);
    for (guint i = 0; i < pairs->len; i++) {
        const FxPair *pair = &g_array_index(pairs, FxPair, i);
        int side = pair->sides[0] == nullptr;
        if (pair->sides[0] && pair->sides[1])
            find_change(comparison, pair, changes);
        else
            report_lone_region(comparison, pair->sides[side], side);
    }
    g_autoptr(GArray) moves = find_moves(changes);
    for (guint i = 0; i < changes->len; i++)
        judge_change(comparison, moves, &g_array_index(changes, Change, i));
}

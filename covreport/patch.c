/* Parses unified diffs. A hunk's header says how many lines it has, so that a removed line such as
 * "-- x" is never taken for the start of another file. */
#include "covreport/patch.h"

#include "common/each.h"
#include "common/error.h"

#include <string.h>

typedef struct {
    GPtrArray *changes;
    char *old_path;  /* from the last "--- " line */
    guint32 next[2]; /* the number of the hunk's next line, by side */
    guint32 left[2]; /* and how many are to come */
    char previous;   /* the first character of the hunk's previous line */
    bool is_diff;
} Parser;

static void clear_edit(gpointer edit)
{
    for (FxSide side = FX_OLD; side <= FX_NEW; side++)
        if (((FxEdit *)edit)->texts[side])
            g_string_free(((FxEdit *)edit)->texts[side], true);
}

FxChange *fx_change_new()
{
    FxChange *change = g_new0(FxChange, 1);
    change->edits = g_array_new(false, false, sizeof(FxEdit));
    g_array_set_clear_func(change->edits, clear_edit);
    return change;
}

void fx_change_free(FxChange *change)
{
    g_free(change->paths[FX_OLD]);
    g_free(change->paths[FX_NEW]);
    g_array_unref(change->edits);
    g_free(change);
}

char *fx_patch_parse_path(const char *text)
{
    g_autofree char *path = g_strndup(text, strcspn(text, "\t"));
    if (g_str_equal(path, "/dev/null"))
        return nullptr;
    if (path[0] != '"' || strlen(path) < 2 || !g_str_has_suffix(path, "\""))
        return g_steal_pointer(&path);
    path[strlen(path) - 1] = '\0';
    return g_strcompress(path + 1);
}

/* Reads " -12,3" or " +12", and steps over it. */
static bool parse_range(Parser *parser, FxSide side, const char **text)
{
    if (!g_str_has_prefix(*text, side == FX_OLD ? " -" : " +") || !g_ascii_isdigit((*text)[2]))
        return false;
    char *end = nullptr;
    guint64 first = g_ascii_strtoull(*text + 2, &end, 10);
    guint64 count = *end == ',' ? g_ascii_strtoull(end + 1, &end, 10) : 1;
    *text = end;
    parser->next[side] = (guint32)first + (count == 0 ? 1 : 0);
    parser->left[side] = (guint32)count;
    return first < G_MAXINT32 && count < G_MAXINT32;
}

static GArray *current_edits(const Parser *parser)
{
    return ((FxChange *)parser->changes->pdata[parser->changes->len - 1])->edits;
}

static FxEdit *last_edit(const Parser *parser)
{
    return &g_array_index(current_edits(parser), FxEdit, current_edits(parser)->len - 1);
}

static bool take_line(Parser *parser, FxSide side)
{
    if (parser->left[side] == 0)
        return false;
    parser->left[side]--;
    parser->next[side]++;
    return true;
}

static bool parse_hunk_line(Parser *parser, const char *line)
{
    /* Editors and mailers strip the space from an empty line of context. */
    if (*line == ' ' || *line == '\0') {
        parser->previous = ' ';
        return take_line(parser, FX_OLD) && take_line(parser, FX_NEW);
    }
    if (*line != '-' && *line != '+')
        return false;
    if (parser->previous == ' ') {
        FxEdit edit = {{{parser->next[FX_OLD], 0}, {parser->next[FX_NEW], 0}},
                       {g_string_new(nullptr), g_string_new(nullptr)}};
        g_array_append_val(current_edits(parser), edit);
    }
    parser->previous = *line;
    FxSide side = *line == '-' ? FX_OLD : FX_NEW;
    last_edit(parser)->sides[side].count++;
    g_string_append_c(g_string_append(last_edit(parser)->texts[side], line + 1), '\n');
    return take_line(parser, side);
}

static bool parse_line(Parser *parser, const char *line)
{
    if (*line == '\\') { /* "\ No newline at end of file" */
        if (parser->previous == '-') {
            GString *removed = last_edit(parser)->texts[FX_OLD];
            g_string_truncate(removed, removed->len - 1);
        }
        return true;
    }
    if (parser->left[FX_OLD] > 0 || parser->left[FX_NEW] > 0)
        return parse_hunk_line(parser, line);

    parser->previous = ' ';
    parser->is_diff |= g_str_has_prefix(line, "diff ") || g_str_has_prefix(line, "+++ ");
    if (g_str_has_prefix(line, "--- ")) {
        g_free(parser->old_path);
        parser->old_path = fx_patch_parse_path(line + strlen("--- "));
    } else if (g_str_has_prefix(line, "+++ ")) {
        FxChange *change = fx_change_new();
        change->paths[FX_OLD] = g_steal_pointer(&parser->old_path);
        change->paths[FX_NEW] = fx_patch_parse_path(line + strlen("+++ "));
        g_ptr_array_add(parser->changes, change);
    } else if (g_str_has_prefix(line, "@@") && parser->changes->len > 0) {
        line += strlen("@@");
        return parse_range(parser, FX_OLD, &line) && parse_range(parser, FX_NEW, &line);
    }
    return true;
}

/* One past the end of the line at `offset`, with its newline. */
static gsize line_end(const char *text, gsize size, gsize offset)
{
    const char *newline = offset < size ? memchr(text + offset, '\n', size - offset) : nullptr;
    return newline ? (gsize)(newline - text) + 1 : size;
}

GPtrArray *fx_patch_parse(const char *text, GError **error)
{
    gsize size = strlen(text);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func((GDestroyNotify)fx_change_free);
    Parser parser = {.changes = changes};
    bool is_valid = true;
    bool is_blank = true;
    guint number = 0;
    for (gsize offset = 0; is_valid && offset < size; number++) {
        gsize end = line_end(text, size, offset);
        g_autofree char *line = g_strndup(text + offset, end - offset);
        line[strcspn(line, "\r\n")] = '\0';
        is_blank &= *line == '\0';
        is_valid = parse_line(&parser, line);
        offset = end;
    }
    g_free(parser.old_path);
    if (!is_valid || parser.left[FX_OLD] > 0 || parser.left[FX_NEW] > 0)
        fx_fail(error, "%u: a hunk does not match its header", number);
    else if (!parser.is_diff && strstr(text, "\033["))
        fx_fail(error, "1: it has colour codes; write it with --no-color");
    else if (!parser.is_diff && !is_blank)
        fx_fail(error, "1: not a unified diff; write one with 'git diff' or 'diff -u'");
    else
        return g_steal_pointer(&changes);
    return nullptr;
}

GString *fx_change_undo(const FxChange *change, const char *text, gsize size)
{
    GString *old = g_string_new(nullptr);
    gsize offset = 0;
    guint32 line = 1;
    FX_ARRAY_FOREACH (const FxEdit, edit, change->edits) {
        const FxLineRange *added = &edit->sides[FX_NEW];
        gsize kept = offset;
        for (; line < added->first && offset < size; line++)
            offset = line_end(text, size, offset);
        g_string_append_len(old, text + kept, (gssize)(offset - kept));
        if (edit->texts[FX_OLD])
            g_string_append(old, edit->texts[FX_OLD]->str);
        for (; line < added->first + added->count && offset < size; line++)
            offset = line_end(text, size, offset);
    }
    return g_string_append_len(old, text + offset, (gssize)(size - offset));
}

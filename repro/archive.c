/* Archives: static and import libraries in the GNU, BSD and Microsoft forms, and thin ones.
 *
 * Each member follows a header of text: name[16] date[12] user[6] group[6] mode[8] size[10] "`\n".
 */
#include "repro/formats.h"

static constexpr int MAGIC_SIZE = 8;
static constexpr int HEADER_SIZE = 60;

typedef struct {
    FxReader *reader;
    FxLayout *layout;
    bool is_thin;               /* only the indexes have contents */
    const FxLayout *long_names; /* the member "//" */
    guint64 last_indexed;       /* the furthest member that the symbol index points to */
} Archive;

static bool parse_decimal(const char *text, guint64 *number)
{
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, number, nullptr);
}

/* "/123" is an offset into the member "//". "#1/12" says that the contents begin with the name,
 * and `start` is moved past it. A short name ends in a slash. */
static char *resolve_name(const Archive *archive, const char *written, guint64 *start, guint64 end)
{
    guint64 number = 0;
    char *name = nullptr;
    if (written[0] == '/' && parse_decimal(written + 1, &number)) {
        const FxLayout *names = archive->long_names;
        if (!names || number >= names->end - names->start) {
            fx_reader_reject(archive->reader, "the long name %s is missing", written);
            return g_strdup(written);
        }
        GString *text = g_string_new(nullptr);
        char next = '\0';
        for (guint64 at = names->start + number;
             at < names->end && text->len < FX_NAME_LIMIT &&
             fx_read(archive->reader, at, &next, 1) && next != '\n' && next != '\0';
             at++)
            g_string_append_c(text, next);
        name = g_string_free(text, false);
    } else if (g_str_has_prefix(written, "#1/") && parse_decimal(written + 3, &number) &&
               fx_reader_require(archive->reader, *start, number, end, "a member's name")) {
        name = fx_read_text(archive->reader, *start, MIN(number, FX_NAME_LIMIT));
        *start += number;
    } else {
        name = g_strdup(written);
    }
    if (g_str_has_suffix(name, "/"))
        name[strlen(name) - 1] = '\0';
    return name;
}

/* Tools leave some of an index's fields blank, and those stay so. */
static void add_header_field(FxReader *reader, FxLayout *member, FxFieldKind kind, const char *name,
                             guint64 offset, gsize size)
{
    if (!member->is_index || !fx_reader_matches(reader, offset, " ", 1))
        fx_layout_add_field(member, kind, name, offset, size);
}

/* The index is a count and as many member offsets, all big-endian. It is the only witness that
 * an archive was cut between two members. */
static void read_symbol_index(Archive *archive, const FxLayout *index)
{
    FxReader *reader = archive->reader;
    fx_reader_require(reader, index->start, 4, index->end, "the symbol index");
    guint64 count = GUINT32_SWAP_LE_BE(fx_read_u32(reader, index->start));
    fx_reader_require(reader, index->start + 4, count * 4, index->end, "the symbol index");
    for (guint64 i = 1; i <= count && !reader->fault; i++) {
        guint32 member = GUINT32_SWAP_LE_BE(fx_read_u32(reader, index->start + i * 4));
        archive->last_indexed = MAX(archive->last_indexed, member);
    }
}

/* Returns the offset of the next header. */
static guint64 read_member(Archive *archive, guint64 header)
{
    FxReader *reader = archive->reader;
    fx_reader_require(reader, header, HEADER_SIZE, reader->size, "a member's header");
    g_autofree char *written = g_strchomp(fx_read_text(reader, header, 16));
    g_autofree char *size_text = g_strchomp(fx_read_text(reader, header + 48, 10));
    guint64 size = 0;
    if (!fx_reader_matches(reader, header + 58, "`\n", 2) || !parse_decimal(size_text, &size))
        fx_reader_reject(reader, "there is no member header at offset %" G_GUINT64_FORMAT, header);

    bool is_index = written[0] == '/' && !g_ascii_isdigit(written[1]);
    guint64 start = header + HEADER_SIZE;
    guint64 end = start + (archive->is_thin && !is_index ? 0 : size);
    if (!fx_reader_require(reader, start, end - start, reader->size, "a member"))
        return end;

    char *name = is_index ? g_strdup(written) : resolve_name(archive, written, &start, end);
    FxLayout *member = fx_layout_add_member(archive->layout, name, start, end);
    member->is_index = is_index || g_str_has_prefix(name, "__.SYMDEF");
    add_header_field(reader, member, FX_FIELD_MEMBER_DATE, "member date", header + 16, 12);
    add_header_field(reader, member, FX_FIELD_MEMBER_OWNER, "member user", header + 28, 6);
    add_header_field(reader, member, FX_FIELD_MEMBER_OWNER, "member group", header + 34, 6);
    add_header_field(reader, member, FX_FIELD_MEMBER_MODE, "member mode", header + 40, 8);
    fx_layout_parse_member(reader, member);

    if (g_str_equal(written, "//"))
        archive->long_names = member;
    if (g_str_equal(written, "/") && header == MAGIC_SIZE)
        read_symbol_index(archive, member);
    return end + end % 2;
}

bool fx_archive_parse(FxReader *reader, FxLayout *layout)
{
    Archive archive = {.reader = reader, .layout = layout};
    archive.is_thin = fx_reader_matches(reader, 0, "!<thin>\n", MAGIC_SIZE);
    if (!archive.is_thin && !fx_reader_matches(reader, 0, "!<arch>\n", MAGIC_SIZE))
        return false;
    for (guint64 header = MAGIC_SIZE; header < reader->size && !reader->fault;)
        header = read_member(&archive, header);
    if (archive.last_indexed >= reader->size)
        fx_reader_reject(reader, "the symbol index names a member past the end");
    return true;
}

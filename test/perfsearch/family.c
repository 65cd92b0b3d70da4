/* Makes the members of a family of programs. */
#include "test/perfsearch/family.h"

#include <string.h>

static constexpr int SERIAL_STEP = 100000;
G_STATIC_ASSERT(SERIAL_STEP > FAMILY_MAX_COUNT);

Family *family_new(const char *text, const int *cuts, int serial)
{
    Family *family = g_new0(Family, 1);
    family->text = g_strdup(text);
    family->serial = serial;
    if (cuts)
        memcpy(family->cuts, cuts, sizeof family->cuts);
    return family;
}

void family_free(Family *family)
{
    g_free(family->text);
    g_free(family);
}

int family_draw_serial(GRand *random)
{
    return g_rand_int_range(random, 100, 1000) * SERIAL_STEP + 1;
}

char *family_part(const Family *family, Part part)
{
    int start = part == PART_HEAD ? 0 : family->cuts[part - 1];
    int end = part == PART_TAIL ? (int)strlen(family->text) : family->cuts[part];
    return g_strndup(family->text + start, (gsize)(end - start));
}

static void renumber(GString *text, int from, int to)
{
    char old_digits[16];
    char new_digits[16];
    g_snprintf(old_digits, sizeof old_digits, "%d", from);
    g_snprintf(new_digits, sizeof new_digits, "%d", to);
    g_string_replace(text, old_digits, new_digits, 0);
}

static void append_copy(GString *member, const Family *family, Part part, int copy)
{
    g_autofree char *original = family_part(family, part);
    g_autoptr(GString) text = g_string_new(original);
    if (family->serial) {
        renumber(text, family->serial, family->serial + copy);
        if (part == PART_OPENING || part == PART_CLOSING)
            renumber(text, family->serial - 1, family->serial - 1 + copy);
    }
    g_string_append(member, text->str);
}

char *family_member(const Family *family, int count)
{
    GString *member = g_string_new(nullptr);
    append_copy(member, family, PART_HEAD, 0);
    for (int copy = 0; copy < count; copy++)
        append_copy(member, family, PART_OPENING, copy);
    append_copy(member, family, PART_CORE, count - 1);
    for (int copy = count - 1; copy >= 0; copy--)
        append_copy(member, family, PART_CLOSING, copy);
    append_copy(member, family, PART_TAIL, count - 1);
    return g_string_free(member, false);
}

int family_max_count(const Family *family)
{
    const int *cuts = family->cuts;
    int repeated = cuts[PART_OPENING] - cuts[PART_HEAD] + cuts[PART_CLOSING] - cuts[PART_CORE];
    return repeated ? CLAMP(FAMILY_MAX_BYTES / repeated, 1, FAMILY_MAX_COUNT) : 1;
}

void family_replace(Family *family, int start, int end, const char *replacement)
{
    GString *text = g_string_new(family->text);
    g_string_erase(text, start, end - start);
    g_string_insert(text, start, replacement);
    g_free(family->text);
    family->text = g_string_free(text, false);
    for (gsize i = 0; i < G_N_ELEMENTS(family->cuts); i++)
        if (family->cuts[i] > start)
            family->cuts[i] = MAX(family->cuts[i], end) - (end - start) + (int)strlen(replacement);
}

char *family_signature(const Family *family)
{
    g_autoptr(GRegex) incidental = g_regex_new(
        "\\b(?!(?:if|else|for|while|do|switch|case|goto|struct|typedef|sizeof|define)\\b)\\w+|\\s",
        G_REGEX_RAW, 0, nullptr);
    g_autofree char *opening = family_part(family, PART_OPENING);
    g_autofree char *closing = family_part(family, PART_CLOSING);
    g_autofree char *repeated = g_strconcat(opening, "@", closing, nullptr);
    return g_regex_replace_literal(incidental, repeated, -1, 0, "", 0, nullptr);
}

/* The checksum, the patched view of a file, the date macros and the search for clues. */
#include "repro/clues.h"
#include "repro/patches.h"
#include "repro/stamp.h"

/* As the format defines it: a word at a time. */
static guint32 plain_checksum(const guint8 *bytes, gsize size)
{
    guint32 sum = 0;
    for (gsize i = 0; i < size; i += 2) {
        sum += (guint32)fx_load(bytes + i, MIN(2, size - i));
        sum = (sum & 0xFFFF) + (sum >> 16);
    }
    return sum + (guint32)size;
}

static void append(gpointer string, const void *bytes, gsize size)
{
    g_string_append_len(string, bytes, (gssize)size);
}

/* Patches lie so close that some straddle the pieces in which the file is read. */
static void check_random_file(GRand *random, gsize size)
{
    g_autofree guint8 *bytes = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)g_rand_int(random);
    g_assert_true(g_file_set_contents("file", (char *)bytes, (gssize)size, nullptr));

    g_autoptr(GArray) patches = g_array_new(false, false, sizeof(FxPatch));
    g_autoptr(GArray) zeros = g_array_new(false, false, sizeof(FxPatch));
    for (gsize at = 1; at + 20 <= size; at += (gsize)g_rand_int_range(random, 20, 24)) {
        FxPatch patch = {at, 20, {}};
        g_array_append_val(zeros, patch);
        for (gsize i = 0; i < 20; i++)
            bytes[at + i] = patch.bytes[i] = (guint8)g_rand_int(random);
        g_array_append_val(patches, patch);
    }

    g_autoptr(FxReader) reader = fx_reader_open("file", nullptr);
    g_autoptr(GString) patched = g_string_new(nullptr);
    fx_patches_stream(reader, 0, size, (FxPatch *)patches->data, patches->len, append, patched);
    g_assert_true(patched->len == size && memcmp(patched->str, bytes, size) == 0);

    g_autoptr(FxDigest) digest = fx_digest_new();
    fx_patches_stream(reader, 0, size, (FxPatch *)zeros->data, zeros->len, fx_digest_add, digest);
    g_assert_cmphex(fx_digest_checksum(digest, size, (FxPatch *)patches->data, patches->len), ==,
                    plain_checksum(bytes, size));
}

static void test_patches_and_checksum()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gsize size = 1; size < 600000; size = size * 3 + (size & 2) / 2)
        check_random_file(random, size);
}

static void test_date_macros()
{
    FxDateMacros first = fx_date_macros(0);
    g_assert_cmpstr(first.date, ==, "Jan  1 1970");
    g_assert_cmpstr(first.time, ==, "00:00:00");
    g_assert_cmpstr(first.timestamp, ==, "Thu Jan  1 00:00:00 1970");
    FxDateMacros last = fx_date_macros(G_MAXUINT32);
    g_assert_cmpstr(last.timestamp, ==, "Sun Feb  7 06:28:15 2106");
}

static void test_suspect_text()
{
    static const struct {
        FxRegionRole role;
        const char *text;
        const char *suspect;
    } examples[] = {
        {FX_REGION_PROGRAM, "built on Mar 14 2024.", "Mar 14 2024"},
        {FX_REGION_PROGRAM, "at 09:26:53", "09:26:53"},
        {FX_REGION_PROGRAM, "2022-12-28 14:03:47 df5c253c", nullptr},
        {FX_REGION_PROGRAM, "e-i16:16:32", nullptr},
        {FX_REGION_PROGRAM, "00:11:22:33:44:55", nullptr},
        {FX_REGION_PROGRAM, "/home/me/my app/main.c:12: failed", "/home/me/my app/main.c"},
        {FX_REGION_PROGRAM, "in C:\\work\\app\\main.c", "C:\\work\\app\\main.c"},
        {FX_REGION_PROGRAM, "/var/lib/app/state", nullptr},
        {FX_REGION_PROGRAM, "https://example.org/src/main.c", nullptr},
        {FX_REGION_PROGRAM, "./src/lib/main.c", nullptr},
        {FX_REGION_DEBUG, "/home/me/app", "/home/me/app"},
        {FX_REGION_DEBUG, "/usr/src/app", "/usr/src/app"},
        {FX_REGION_DEBUG, "/usr/include/stdio.h", nullptr},
        {FX_REGION_DEBUG, "/opt/gcc/lib/gcc/x86_64-linux-gnu/16.2.0/include", nullptr},
        {FX_REGION_DEBUG, "/opt/llvm/lib/clang/22/include/stddef.h", nullptr},
        {FX_REGION_DEBUG, "/opt/work/app/include", "/opt/work/app/include"},
        {FX_REGION_DEBUG, "/build", nullptr},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        FxRegion region = {.role = examples[i].role, .name = (char *)"section"};
        g_autoptr(GString) bytes = g_string_new(examples[i].text);
        g_autoptr(GArray) clues = fx_clues_find(bytes, &region);
        const FxClue *clue = (const FxClue *)clues->data;
        g_assert_cmpstr(clues->len > 0 && clue->is_suspect ? clue->text : nullptr, ==,
                        examples[i].suspect);
    }
}

static void test_object_names()
{
    static const char *const examples[][2] = {
        {"/tmp/main-3f09a1.o", "main.o"},
        {"/tmp/ccAb12Cd.o", "cc.o"},
        {"/tmp/ccAb12Cd.ltrans0.ltrans.o", "cc.ltrans0.ltrans.o"},
        {"C:\\work\\main.obj", "main.obj"},
        {"lib/ccompile.o", "ccompile.o"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *name = fx_stable_object_name(examples[i][0]);
        g_assert_cmpstr(name, ==, examples[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/patches-and-checksum", test_patches_and_checksum);
    g_test_add_func("/date-macros", test_date_macros);
    g_test_add_func("/suspect-text", test_suspect_text);
    g_test_add_func("/object-names", test_object_names);
    return g_test_run();
}

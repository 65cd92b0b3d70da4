/* A libFuzzer target: every reader in repro/ on one input, and what must hold whatever it is. */
#include "repro/check.h"
#include "repro/diff.h"
#include "repro/normalize.h"
#include "repro/pdb.h"

#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void save(const char *path, const void *data, gsize size)
{
    FILE *file = fopen(path, "wb");
    g_assert_nonnull(file);
    g_assert_cmpuint(fwrite(data, 1, size, file), ==, size);
    g_assert_cmpint(fclose(file), ==, 0);
}

static bool holds(const char *path, const void *data, gsize size)
{
    g_autofree char *contents = nullptr;
    gsize length = 0;
    g_assert_true(g_file_get_contents(path, &contents, &length, nullptr));
    g_assert_cmpuint(length, ==, size);
    return memcmp(contents, data, size) == 0;
}

/* A file that is refused stays as it was, and diff agrees on whether it changed. */
static void try_normalize(const char *original, const char *path, const void *data, gsize size)
{
    g_autoptr(GError) error = nullptr;
    g_auto(FxNormalized) result = {};
    save(path, data, size);
    bool succeeded = fx_normalize(path, nullptr, (FxStamp){}, &result, &error);
    g_assert_true(succeeded == (error == nullptr));
    g_assert_true(holds(path, data, size) == !(succeeded && result.changed));
    g_autoptr(FxFindings) findings = fx_diff(original, path, false, nullptr);
    g_assert_true(!findings || fx_findings_any(findings) == result.changed);
}

/* The input's last bytes choose a byte to change, so the fuzzer can steer it. */
static void try_diff(const char *original, const char *path, const uint8_t *data, gsize size)
{
    g_autofree guint8 *changed = g_memdup2(data, size);
    changed[fx_load(data + size - 3, 3) % size] ^= data[size - 4] | 1;
    save(path, changed, size);
    g_autoptr(FxFindings) strict = fx_diff(original, path, false, nullptr);
    g_assert_true(!strict || fx_findings_any(strict));
    g_autoptr(FxFindings) lenient = fx_diff(original, path, true, nullptr);
    g_assert_true(!lenient == !strict);
}

static void append(gpointer string, const void *bytes, gsize size)
{
    g_string_append_len(string, bytes, (gssize)size);
}

/* A PDB that was written can be read, and has the identity that it had. */
static void try_pdb(const char *original, const char *path)
{
    g_autoptr(FxPdb) pdb = fx_pdb_open(original, nullptr);
    if (!pdb)
        return;
    g_autoptr(GString) written = g_string_new(nullptr);
    fx_msf_write(pdb->msf, append, written);
    save(path, written->str, written->len);
    g_autoptr(FxPdb) again = fx_pdb_open(path, nullptr);
    g_assert_nonnull(again);
    g_assert_cmpmem(again->identity, FX_IDENTITY_SIZE, pdb->identity, FX_IDENTITY_SIZE);
}

/* Works in the current folder. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 4)
        return 0;
    save("input", data, size);
    g_autoptr(FxFindings) findings = fx_check("input", (FxStamp){}, nullptr, nullptr);
    try_normalize("input", "output", data, size);
    try_diff("input", "output", data, size);
    try_pdb("input", "output");
    return 0;
}

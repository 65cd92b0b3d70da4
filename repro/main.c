/* fxrepro: makes, checks and explains reproducible binaries. This file reads the command line. */
#include "common/error.h"
#include "common/flag_option.h"
#include "repro/commands.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

static FxReproOptions options;

#define FLAG(name, letter, member, help) FX_FLAG_OPTION(name, letter, &options.member, help)
#define VALUE(name, letter, kind, member, placeholder, help)                                       \
    {name, letter, 0, G_OPTION_ARG_##kind, &options.member, help, placeholder}
#define IGNORE_SIGNATURE                                                                           \
    FLAG("ignore-signature", 0, ignore_signature, "Leave out PE signatures, and the checksum")

static const GOptionEntry shared_entries[] = {
    FLAG("json", 0, json, "Print the result as JSON"),
    VALUE(G_OPTION_REMAINING, 0, FILENAME_ARRAY, operands, nullptr, nullptr),
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry normalize_entries[] = {
    VALUE("timestamp", 0, FILENAME, timestamp, "SECONDS",
          "The stamp (default: SOURCE_DATE_EPOCH, else a hash of the contents)"),
    VALUE("pdb", 0, FILENAME, pdb, "FILE", "The image's PDB (default: the one beside it)"),
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry check_entries[] = {
    VALUE("timestamp", 0, FILENAME, timestamp, "SECONDS",
          "A time to accept (default: SOURCE_DATE_EPOCH)"),
    VALUE("allow-path", 0, FILENAME_ARRAY, allowed_paths, "PREFIX",
          "Accept paths that begin so; repeatable"),
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry diff_entries[] = {IGNORE_SIGNATURE, G_OPTION_ENTRY_NULL};
static const GOptionEntry verify_entries[] = {
    VALUE("output", 'o', FILENAME_ARRAY, outputs, "FILE",
          "A file that the build makes; repeatable"),
    FLAG("keep", 0, keep, "Keep the two copies"),
    IGNORE_SIGNATURE,
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry manifest_entries[] = {
    VALUE("output", 'o', FILENAME_ARRAY, outputs, "LIST",
          "Write LIST, and the toolchain and flags to LIST.buildinfo.json"),
    FLAG("check", 'c', check, "Each FILE is a list: check the files that it names"),
    VALUE("compiler", 0, FILENAME, compiler, "COMMAND", "The compiler to record (default: CC)"),
    VALUE("flags", 0, FILENAME, flags, "TEXT", "The flags to record (default: CFLAGS and its kin)"),
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    const char *name;
    const char *operands;
    guint operand_count; /* 0 for one or more */
    const GOptionEntry *entries;
    FxStatus (*run)(const FxReproOptions *);
    const char *summary;
} Command;

static const Command commands[] = {
    {"normalize", "FILE...", 0, normalize_entries, fx_command_normalize,
     "Fix the stamps of PE images, COFF objects and archives"},
    {"check", "FILE...", 0, check_entries, fx_command_check,
     "List what would keep a file from reproducing"},
    {"diff", "A B", 2, diff_entries, fx_command_diff,
     "Name the cause of each difference, and the cure"},
    {"verify", "--output FILE -- BUILD...", 0, verify_entries, fx_command_verify,
     "Build twice in varied copies of this folder, and compare"},
    {"manifest", "FILE...", 0, manifest_entries, fx_command_manifest,
     "Write or check a list of SHA-256 hashes"},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: fxrepro COMMAND [OPTION...] ARGUMENT...\n\n", stream);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %s %s\n      %s\n", commands[i].name, commands[i].operands,
                commands[i].summary);
    fputs("\n'fxrepro COMMAND --help' lists the options. Each command has --json.\n"
          "Status: 0 same or clean, 2 a finding, 1 an error.\n",
          stream);
}

static bool parse_options(const Command *command, char **arguments, GError **error)
{
    g_autofree char *name = g_strconcat("fxrepro ", command->name, nullptr);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_auto(GStrv) copy = g_strdupv(arguments);
    g_set_prgname(name);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, command->entries, nullptr);
    g_option_context_add_main_entries(context, shared_entries, nullptr);
    /* The options of a build are not ours, even without "--". */
    g_option_context_set_strict_posix(context, command->run == fx_command_verify);
    if (!g_option_context_parse_strv(context, &copy, error))
        return false;

    guint count = options.operands ? g_strv_length(options.operands) : 0;
    if (count == 0 || (command->operand_count > 0 && count != command->operand_count) ||
        (command->run == fx_command_verify && !options.outputs))
        return fx_fail(error, "usage: %s [OPTION...] %s", name, command->operands);
    if (options.pdb && count > 1)
        return fx_fail(error, "--pdb goes with one image");
    if (command->run == fx_command_manifest && options.outputs && options.outputs[1])
        return fx_fail(error, "there can be only one --output");
    if ((options.compiler || options.flags) && !options.outputs && !options.json)
        return fx_fail(error, "--compiler and --flags are recorded beside a list: give --output");
    if (command->run == fx_command_normalize || command->run == fx_command_check)
        return fx_stamp_choose(options.timestamp, &options.stamp, error);
    return true;
}

static FxStatus run(char **arguments)
{
    if (!arguments[0]) {
        print_usage(stderr);
        return FX_STATUS_ERROR;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, arguments[0])) {
        print_usage(stdout);
        return FX_STATUS_CLEAN;
    }
    if (g_str_equal(arguments[0], "--version")) {
        puts("fxrepro " FXCC_VERSION);
        return FX_STATUS_CLEAN;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(arguments[0], commands[i].name))
            continue;
        g_autoptr(GError) error = nullptr;
        return parse_options(&commands[i], arguments, &error) ? commands[i].run(&options)
                                                              : fx_command_fail(&options, error);
    }
    fprintf(stderr, "fxrepro: there is no command '%s'; see 'fxrepro --help'\n", arguments[0]);
    return FX_STATUS_ERROR;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    FxStatus status = run(argv + MIN(argc, 1));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "fxrepro: cannot write the result: %s\n", g_strerror(errno));
        return FX_STATUS_ERROR;
    }
    return (int)status;
}

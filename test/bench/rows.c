/* The comparisons of the benchmark. Rows that name the same program, compiler and flags share one
 * build, so a new row is cheapest when it reuses those of the others. */
#include "test/bench/table.h"

#define REAL_PROGRAMS "lua zlib lz4 bzip2 sqlite"
#define LLVM_COV "clang-22 -fprofile-instr-generate -fcoverage-mapping"
#define MERGE_PROFILE "llvm-profdata-22 merge -o merged *.profraw"
#define MINGW "x86_64-w64-mingw32-gcc"

// clang-format off
#define GCC {"gcc", "gcc"}
#define GCOV {"gcov", "gcc --coverage"}
#define FXCC_GCC {"fxcc", "fxcc -coverage gcc"}
#define CLANG {"clang", "clang-22"}
#define CLANG_COV {"llvm-cov", LLVM_COV}
#define FXCC_CLANG {"fxcc", "fxcc -coverage clang-22"}
#define MINGW_GCOV {"gcov", MINGW " --coverage"}
#define FXCC_MINGW {"fxcc", "fxcc -coverage " MINGW}
#define UBSAN " -fsanitize=bounds,signed-integer-overflow,integer-divide-by-zero,shift"
#define CHECKS "fxcc --sanitize=rangechecks,overflowchecks,divcheck,shiftchecks "
#define SANITIZERS(compiler) {"UBSan", compiler UBSAN}, {"fxcc", CHECKS compiler}

#define REPORT_ROW(name, peer_arguments, our_arguments)                                            \
    {name, "sqlite", "-O0", RUN_TIME, 5,                                                           \
     {[PEER] = {"llvm-cov", LLVM_COV, MERGE_PROFILE,                                               \
                "llvm-cov-22 " peer_arguments " program -instr-profile merged"},                   \
      [OURS] = {"cov-report", "fxcc -coverage clang-22",                                           \
                .run = "cov-report program --root . " our_arguments}},                             \
     .must = {{TIMES_PEER, 0.5}, {TIMES_PEER_MEMORY, 0.5}}}

#define MERGING(count)                                                                             \
    {#count " files", "fxcc -coverage gcc",                                                        \
     "rm -rf " #count "; for n in $(seq " #count "); do"                                           \
     " FXCOV_DIR=" #count "/$n ./program -e 'print(1)'; done",                                     \
     "cov-report " #count}

#define BUILD_ROW(name, flags, rounds, limit, ...)                                                 \
    {name, REAL_PROGRAMS, flags, BUILD_TIME, rounds, {[PEER] = __VA_ARGS__},                       \
     .must = {{TIMES_PEER, limit}, {TIMES_PEER_CPU, limit}}, .aim = {TIMES_PEER_CPU, 1}}

const Row bench_rows[] = {
    /* These come first, since they leave builds for the others to run. */
    BUILD_ROW("build/gcc-O0", "-O0", 3, 1.4, GCOV, FXCC_GCC),
    BUILD_ROW("build/gcc-O2", "-O2", 1, 1.4, GCOV, FXCC_GCC),
    BUILD_ROW("build/clang-O0", "-O0", 3, 1.4, CLANG_COV, FXCC_CLANG),
    BUILD_ROW("build/clang-O2", "-O2", 1, 1.4, CLANG_COV, FXCC_CLANG),
    BUILD_ROW("sanitize-build/gcc-O2", "-O2", 1, 1.5, SANITIZERS("gcc")),
    BUILD_ROW("sanitize-build/clang-O2", "-O2", 1, 1.5, SANITIZERS("clang-22")),
    {"large-header/mingw-O0", "windows-files", "-O0", BUILD_TIME, 1,
     {[PEER] = MINGW_GCOV, FXCC_MINGW}, .aim = {TIMES_PEER_CPU, 1}},
    {"large-header/gcc-O0", "glib-files", "-O0", BUILD_TIME, 3, {[PEER] = GCOV, FXCC_GCC},
     .aim = {TIMES_PEER_CPU, 1}},
    {"small-files/gcc-O0", "1000-files", "-O0", BUILD_TIME, 1, {[PEER] = GCOV, FXCC_GCC},
     .aim = {TIMES_PEER, 1}},

    {"overhead/gcc-O2", REAL_PROGRAMS, "-O2", RUN_TIME, 15, {GCC, GCOV, FXCC_GCC},
     .must = {{TIMES_PEER_OVERHEAD, 1}}, .aim = {TIMES_PEER_OVERHEAD, 0.5}},
    {"overhead/clang-O2", REAL_PROGRAMS, "-O2", RUN_TIME, 15, {CLANG, CLANG_COV, FXCC_CLANG},
     .must = {{TIMES_PEER_OVERHEAD, 1}}, .aim = {TIMES_PEER_OVERHEAD, 0.5}},
    {"overhead/gcc-O0", REAL_PROGRAMS, "-O0", RUN_TIME, 5, {GCC, GCOV, FXCC_GCC},
     .must = {{TIMES_PLAIN, 1.2}}, .aim = {TIMES_PEER, 1}},
    {"overhead/clang-O0", REAL_PROGRAMS, "-O0", RUN_TIME, 5, {CLANG, CLANG_COV, FXCC_CLANG},
     .must = {{TIMES_PLAIN, 1.2}}, .aim = {TIMES_PEER, 1}},
    {"overhead/mingw-O2", "windows-lua", "-O2", RUN_TIME, 15,
     {{"gcc", MINGW}, MINGW_GCOV, FXCC_MINGW},
     .must = {{TIMES_PEER_OVERHEAD, 1}}, .aim = {TIMES_PEER_OVERHEAD, 0.5}},
    {"mcdc/clang-O2", "sqlite", "-O2", RUN_TIME, 15,
     {CLANG, {"llvm-cov", LLVM_COV " -fcoverage-mcdc"}, {"fxcc", "fxcc -coverage-mcdc clang-22"}},
     .must = {{TIMES_PEER_OVERHEAD, 1}}, .aim = {TIMES_PEER_OVERHEAD, 0.5}},

    {"threads/gcc-O2", "threads", "-O2 -pthread", RUN_TIME, 15, {GCC, GCOV, FXCC_GCC},
     .must = {{TIMES_PLAIN, 1.3}}, .aim = {TIMES_PLAIN, 1.1}},
    {"threads/clang-O2", "threads", "-O2 -pthread", RUN_TIME, 15,
     {CLANG, {"llvm-cov", LLVM_COV " -fprofile-update=atomic"}, FXCC_CLANG},
     .must = {{TIMES_PLAIN, 1.3}}, .aim = {TIMES_PLAIN, 1.1}},

    {"choices/gcc-O2", "choices", "-O2", RUN_TIME, 15, {GCC, GCOV, FXCC_GCC},
     .aim = {TIMES_PEER_OVERHEAD, 0.5}},
    {"choices/clang-O2", "choices", "-O2", RUN_TIME, 15, {CLANG, CLANG_COV, FXCC_CLANG},
     .aim = {TIMES_PEER_OVERHEAD, 0.5}},

    {"start/gcc", "500-starts", "-O2", RUN_TIME, 5, {GCC, GCOV, FXCC_GCC},
     .must = {{TIMES_PEER, 1.5}}, .aim = {TIMES_PEER, 1}},
    {"start/clang", "500-starts", "-O2", RUN_TIME, 5, {CLANG, CLANG_COV, FXCC_CLANG},
     .must = {{TIMES_PEER, 1.5}}, .aim = {TIMES_PEER, 1}},
    {"processes/gcc", "10000-processes", "-O2", RUN_TIME, 5, {GCC, GCOV, FXCC_GCC},
     .aim = {TIMES_PEER, 1}},

    {"sanitize/gcc-O2", REAL_PROGRAMS, "-O2", RUN_TIME, 15, {GCC, SANITIZERS("gcc")},
     .must = {{TIMES_PEER, 1.02}}, .aim = {TIMES_PEER_OVERHEAD, 0.5}},
    {"sanitize/clang-O2", REAL_PROGRAMS, "-O2", RUN_TIME, 15, {CLANG, SANITIZERS("clang-22")},
     .must = {{TIMES_PEER, 1.02}}},

    REPORT_ROW("report/text", "report", "--text"),
    REPORT_ROW("report/lcov", "export -format=lcov", "--lcov -"),
    REPORT_ROW("report/html", "show -format=html -output-dir=html", "--html html"),
    {"report/merge", "lua", "-O0", RUN_TIME, 5, {[PEER] = MERGING(100), [OURS] = MERGING(1000)},
     .must = {{TIMES_PEER, 10}, {TIMES_PEER_MEMORY, 1.1}}},

    /* fxrepro replaces the link, so each run has the linker's image to normalise. */
    {"normalize/200MB", "large-image", "", RUN_TIME, 5,
     {[PEER] = {"sha256sum+cp", "x86_64-w64-mingw32-gcc",
                .run = "sha256sum image.exe; cp --reflink=never image.exe copy.exe"},
      [OURS] = {"fxrepro", "x86_64-w64-mingw32-gcc",
                .run = "ln -f image.exe work.exe; fxrepro normalize work.exe"}},
     .must = {{TIMES_PEER, 1.5}, {TIMES_PEER_MEMORY, 4}}, .aim = {TIMES_PEER, 0.5}},
    {},
};
// clang-format on

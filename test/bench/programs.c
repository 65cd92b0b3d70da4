/* The programs of the benchmark. Each workload takes about half a second at -O2. */
#include "test/bench/table.h"

/* As a build system would: one call for each file, then a link. */
#define BUILD(sources, flags)                                                                      \
    "for file in " sources "; do $CC $CFLAGS " flags " -c \"$file\"; done;"                        \
    "$CC $CFLAGS -o program *.o -lm"

#define COPY_LUA "cp \"$SRC\"/lua/src/*.[ch] .; rm luac.c"
#define SMALL_FILES(count)                                                                         \
    "for n in $(seq " #count "); do sed s/NUMBER/$n/ \"$DATA/bench/small.c\" >$n.c; done"
#define REPEAT "gcc -O2 -o repeat \"$DATA/bench/repeat.c\""

const Program bench_programs[] = {
    {"lua", COPY_LUA, BUILD("*.c", "-DLUA_USE_POSIX"), "./program \"$DATA/workloads/work.lua\" 15"},
    {"windows-lua", COPY_LUA, BUILD("*.c", ""),
     "\"$DATA/../lib/wine.sh\" program.exe \"$DATA/workloads/work.lua\" 15"},
    {"zlib", "cp \"$SRC\"/zlib/*.[ch] \"$SRC/zlib/test/minigzip.c\" .",
     BUILD("*.c", "-DHAVE_UNISTD_H"), "./program <\"$TEXT\" >packed; ./program -d <packed"},
    {"lz4", "cp \"$SRC\"/lz4/lib/*.[ch] \"$SRC\"/lz4/programs/*.[ch] .", BUILD("*.c", ""),
     "for effort in 1 3 9; do ./program -$effort <\"$TEXT\" >packed; ./program -d <packed; done"},
    {"bzip2", "cp \"$SRC\"/bzip2/*.[ch] .; head -c 5000000 \"$TEXT\" >text",
     BUILD("blocksort.c huffman.c crctable.c randtable.c compress.c decompress.c bzlib.c bzip2.c",
           ""),
     "./program <text >packed; ./program -d <packed"},
    {"sqlite", "cp \"$SRC\"/amalgamation/* .",
     BUILD("*.c", "-DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION"),
     "./program -init /dev/null -cmd '.parameter set @scale 10' <\"$DATA/workloads/work.sql\""},

    {"threads", nullptr, BUILD("\"$DATA/bench/threads.c\"", ""), "./program"},
    {"choices", nullptr, BUILD("\"$DATA/bench/choices.c\"", ""), "./program"},
    {"500-starts", REPEAT, BUILD("\"$DATA/bench/tiny.c\"", ""), "./repeat 500 ./program"},
    {"10000-processes", REPEAT, BUILD("\"$DATA/bench/tiny.c\"", ""),
     "./repeat 5000 ./program & ./repeat 5000 ./program; wait $!"},
    {"windows-files", SMALL_FILES(20), BUILD("*.c \"$DATA/bench/tiny.c\"", "-include windows.h"),
     "\"$DATA/../lib/wine.sh\" program.exe"},
    {"glib-files", SMALL_FILES(20),
     BUILD("*.c \"$DATA/bench/tiny.c\"", "$(pkg-config --cflags glib-2.0) -include glib.h"),
     "./program"},
    {"1000-files", SMALL_FILES(1000),
     "ls *.c | xargs -P $(nproc) -n 1 $CC $CFLAGS -c;"
     "$CC $CFLAGS -o program \"$DATA/bench/tiny.c\" *.o",
     "./program"},
    {"large-image", "echo '.data; .fill 50000000, 4, 0x12345678' >data.s",
     "$CC -o image.exe \"$DATA/bench/tiny.c\" data.s", "wc -c image.exe"},
    {},
};

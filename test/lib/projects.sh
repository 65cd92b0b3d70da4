# Five real projects. build_NAME builds one with $CC and $level through its own unchanged build
# system, and work_NAME runs its fixed workload. Both start in the copy of its source.

source "$SOURCE_ROOT/test/lib/outside.sh"
workloads=$SOURCE_ROOT/test/data/workloads

projects() {
    require_source amalgamation
    echo lua zlib lz4 bzip2 sqlite
}

sample_text() {
    head -c 1000000 "$TEST_CACHE/src/amalgamation/sqlite3.c"
}

build_lua() {
    make posix CC="$CC" MYCFLAGS="$level -include $workloads/lua_fixed.h"
}

work_lua() {
    src/lua - 2 <"$workloads/work.lua"
}

build_zlib() {
    CFLAGS=$level ./configure
    make
}

work_zlib() {
    make -s test
    sample_text >text
    ./minigzip text
    cksum text.gz
    ./minigzipsh -d <text.gz | cksum
}

# CMake 4 refuses the old version that lz4 asks for, unless it is given a later one.
build_lz4() {
    cmake -S build/cmake -B . -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$level" \
        -DLZ4_BUILD_LEGACY_LZ4C=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.10
    make
}

# Without -m, lz4 times itself, and takes a branch that depends on the clock.
work_lz4() {
    sample_text >text
    for effort in -1 -9 -12; do
        ./lz4 -qfm "$effort" text
        cksum text.lz4
        ./lz4 -qdc text.lz4 | cksum
    done
}

build_bzip2() {
    make CC="$CC" CFLAGS="$level -Wall -D_FILE_OFFSET_BITS=64" bzip2 bzip2recover
}

work_bzip2() {
    make -s test
    sample_text >text
    ./bzip2 text
    cksum text.bz2
    ./bzip2 -dc text.bz2 | cksum
}

# Its generators, such as lemon, are built by BUILD_CC and stay plain.
build_sqlite() {
    CFLAGS=$level BUILD_CC=gcc ./configure --disable-tcl --disable-readline --disable-shared
    make sqlite3
}

work_sqlite() {
    ./sqlite3 -init /dev/null -cmd '.testctrl prng_seed 1' -cmd '.parameter set @scale 1' \
        <"$workloads/work.sql"
}

# try_project NAME FOLDER COMPILER: builds the project in the new folder, and prints what its
# workload prints. All folders are built under one name, since some projects record their path.
try_project() {
    cp -a "$TEST_CACHE/src/$1" project
    (
        cd project || exit
        export CC=$3 level=-$TEST_LEVEL LD_LIBRARY_PATH=.
        "build_$1" >&2
        find . \( -name '*.fxcov' -o -name '*.gcda' \) -delete
        "work_$1" 2>&1
    )
    mv project "$2"
}

project_recipes_digest() {
    cat "${BASH_SOURCE[0]}" "$workloads"/* | md5sum
}

# expect_project_as_plain NAME OPTION: built through `fxcc OPTION`, in a folder named as the option
# without its dashes, the project behaves as its plain build.
expect_project_as_plain() {
    cached "$(project_recipes_digest)" try_project "$1" plain "$TEST_CC" >expected
    try_project "$1" "${2//-/}" "fxcc $2 $TEST_CC" >actual
    expect_same expected actual
}

# A real project for each build system goes from configure to an HTML report: out of tree, with no
# edits, and with names that are relative to its repository.
# profile: full
# timeout: 900

# shellcheck source=test/lib/cache.sh
source "$SOURCE_ROOT/test/lib/cache.sh"

# check_out NAME: makes ./project a repository of that source, and enters it.
check_out() {
    require_project "$1"
    cp -r "$TEST_CACHE/src/$1" project
    cd project || return
    git init -q && git add -A
    mkdir ../build
}

# expect_report SOURCE: the report names that file, has run some of it, and skips nothing.
expect_report() {
    git diff --quiet || fail 'the build changed the sources' "$(git diff --stat)"
    cov-report ../build --html ../html --lcov ../report.info --text >../report
    expect_contains ../html/index.html "${1##*/}"
    expect_matches ../report "^$1 +[1-9][0-9]*/"
    expect_lacks ../report 'not measured'
    expect_lacks ../report.info conftest
}

# tools: git make
test_make_builds_zlib() {
    check_out zlib
    (cd ../build && CC='fxcc -coverage gcc' CFLAGS=-O0 ../project/configure && make test) >../log
    expect_contains ../log 'zlib shared test OK'
    expect_report inflate.c
}

# tools: git make tclsh
test_autotools_builds_sqlite() {
    check_out sqlite
    (cd ../build && ../project/configure CC='fxcc -coverage gcc' CFLAGS=-O0 BUILD_CC=gcc \
        --disable-amalgamation --disable-static --disable-tcl && make libsqlite3.la shell.c &&
        ./libtool --mode=link --tag=CC fxcc gcc -I. -o shell shell.c libsqlite3.la -lm) >/dev/null
    expect_equal 3 "$(../build/shell :memory: 'select 1 + 2')"
    expect_report src/btree.c
}

# tools: git cmake ninja
test_cmake_builds_lz4() {
    check_out lz4
    CC='fxcc -coverage gcc' cmake -G Ninja -S build/cmake -B ../build \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.10 >/dev/null
    ninja -C ../build >/dev/null
    expect_same README.md <(../build/lz4 <README.md | ../build/lz4 -d)
    expect_report lib/lz4.c
}

# tools: git meson ninja
test_meson_builds_lz4() {
    check_out lz4
    CC='fxcc -coverage gcc' meson setup ../build contrib/meson -Dprograms=true -Dbuildtype=debug >/dev/null
    ninja -C ../build >/dev/null
    local program=../build/meson/programs/lz4
    expect_same README.md <($program <README.md | $program -d)
    expect_report lib/lz4.c
}

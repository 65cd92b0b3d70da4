# A link through fxcc gets the runtime that its inputs need, without being told.

# shellcheck source=test/lib/driver.sh
source "$SOURCE_ROOT/test/lib/driver.sh"

test_every_way_to_name_an_input() {
    write_program
    mkdir libs
    plain_cc -c main.c
    fx_cc -coverage -c lib.c
    ar rcs libs/libfull.a lib.o
    ar rcsT libs/libthin.a lib.o
    plain_cc -shared -fPIC -o libs/libfull.so lib.c
    echo lib.o >list
    echo 'INPUT(lib.o)' >script.ld
    for form in lib.o libs/libthin.a '-lthin -L libs' '-Llibs -l:libfull.a' @list -Wl,@list script.ld \
        '-Llibs -Wl,-Bstatic,-lfull,-Bdynamic' '-Xlinker lib.o' \
        -Wl,--whole-archive,libs/libfull.a,--no-whole-archive; do
        # shellcheck disable=SC2086 # a list of words
        fx_cc -o app main.o $form
        expect_counted app
    done
    LIBRARY_PATH=libs fx_cc -o app main.o -lthin
    expect_counted app
    # Here the linker takes the shared library, which is plain.
    plain_cc -o plain main.o -Llibs -lfull
    fx_cc -o app main.o -Llibs -lfull
    expect_same plain app
}

test_partial_links_leave_the_runtime_to_the_last() {
    write_program
    fx_cc -coverage -r -o lib.o lib.c
    fx_cc -coverage -r -o main.o main.c
    fx_cc -o app main.o lib.o
    expect_counted app
}

# toolchains: gcc clang
# levels: O2
test_link_time_optimisation() {
    write_program
    fx_cc -coverage -flto -c lib.c main.c
    fx_cc -flto -o app main.o lib.o
    expect_counted app
}

test_printed_runtime_serves_any_linker() {
    write_program
    fx_cc -coverage -c lib.c main.c
    mapfile -t runtime < <(fx_cc --print-runtime)
    for cc in plain_cc fx_cc; do
        $cc -o app main.o lib.o "${runtime[@]}"
        expect_counted app
    done
}

# toolchains: gcc clang
# tools: g++
test_cpp_is_listed_as_not_measured() {
    write_program
    printf 'extern "C" {\n#include "lib.h"\n}\nint main() { return twice(0); }\n' >main.cpp
    fx_cc -coverage -Wall -Wextra -Werror -pedantic -MMD -c lib.c main.cpp
    expect_text main.d <<<'main.o: main.cpp lib.h'
    fxcc g++ -o app main.o lib.o
    ./app
    expect_status 0 cov-report app --fail-under 100
    expect_matches stdout 'not measured.*main\.cpp|main\.cpp.*not measured'
}

# profile: integration
test_cache_is_safe_in_parallel_and_keyed_by_flags() {
    write_program
    export FXCC_CACHE_DIR=$PWD/cache
    fx_cc -coverage -c lib.c main.c
    seq 3 | xargs -P 3 -I @ fxcc gcc -o app@ main.o lib.o
    for app in app{1..3}; do expect_counted "$app"; done
    expect_equal 1 "$(find cache -name 'fxcov-runtime*' | wc -l)"
    fx_cc -O1 -Wall -o app main.o lib.o
    fx_cc -fshort-enums -o app main.o lib.o
    expect_equal 2 "$(find cache -name 'fxcov-runtime*' | wc -l)"
}

# profile: integration
test_needs_no_home() {
    write_program
    mkdir tmp
    unset FXCC_CACHE_DIR XDG_CACHE_HOME
    HOME=$PWD/absent TMPDIR=$PWD/tmp fx_cc -coverage -o app main.c lib.c
    expect_counted app
    [[ ! -e absent ]] || fail 'a home was made'
    # A cache that others can write is not used.
    chmod 777 tmp/fxcc-cache-*
    find tmp -name '*.o' -exec truncate -s 10 {} +
    HOME=$PWD/absent TMPDIR=$PWD/tmp fx_cc -coverage -o app main.c lib.c
    expect_counted app
}

test_option_covers_a_library_that_only_the_linker_finds() {
    write_program
    mkdir libs
    plain_cc -c main.c
    fx_cc -coverage -c lib.c
    ar rcs libs/libhidden.a lib.o
    fx_cc -coverage -o app main.o -B libs/ -lhidden
    expect_counted app
    # With nothing instrumented, the runtime is idle.
    plain_cc -c lib.c
    fx_cc -coverage -o app main.o lib.o -lm
    expect_status 0 ./app
    expect_empty stderr
    [[ ! -e app.fxcov ]] || fail 'a program with no units wrote data'
}

# The user gets the plain compiler's words and status, byte for byte.
# toolchains: gcc clang

# shellcheck source=test/lib/driver.sh
source "$SOURCE_ROOT/test/lib/driver.sh"

test_front_end_warnings_and_errors() {
    cat >a.c <<'END'
#warning from the preprocessor
#define TWO 2
int f(int a, int b)
{
    if (a = TWO)   b++;
    if (b);
    return a << 40;
}
END
    expect_as_plain -c a.c
    expect_as_plain -c a.c -Wall -Wextra
    expect_contains stderr parentheses
    rm a.o
    expect_as_plain -c a.c -Wall -Werror
    [[ ! -e a.o ]] || fail 'a failed compile left its object'
    echo 'int g(void) { return undeclared; }' >>a.c
    expect_as_plain -c a.c
    expect_as_plain -c a.c -w
    echo '#include "absent.h"' >a.c
    expect_as_plain -c a.c
}

# levels: O0 O2
test_later_warnings() {
    cat >a.c <<'END'
static int unused(void) { return 1; }
int no_value(int a) { if (a) return 1; }
int unset(void) { int a; return   a; }
int falls(int a) { switch (a) { case 1: a++; case 2: a--; } return a; }
END
    expect_as_plain -c a.c -Wall -Wextra -Wimplicit-fallthrough
    for name in unused-function return-type uninitialized implicit-fallthrough; do
        expect_contains stderr "[-W$name"
    done
    expect_as_plain -c a.c -Werror=return-type
    expect_equal 1 "$status"
}

# levels: O2
# needs: gcc
test_warnings_of_the_optimiser() {
    cat >a.c <<'END'
int g(int), table[2];
int maybe(int a) { int b; if (g(a)) b = g(1); return g(2) + g(b); }
int past(void) { int i = 5; return table[i]; }
END
    expect_as_plain -c a.c -Wall -Werror
    expect_contains stderr maybe-uninitialized
    expect_contains stderr array-bounds
}

test_what_passes_plain_passes() {
    cat >a.c <<'END'
#pragma GCC diagnostic error "-Wdeclaration-after-statement"
#pragma GCC diagnostic error "-Wtautological-compare"
#define SAME(a, b) ((a) == (b))
int f(int unix);
int f(int unix)
{
    switch (unix) {
    case 1:
        unix++;
        /* fall through */
    case 2:
        unix--;
    }
    if (SAME(unix, unix))
        return 1;
    return 0;
}
END
    expect_as_plain -c a.c -std=c89 -pedantic-errors -Wall -Wextra -Werror
    expect_equal 0 "$status"
    expect_as_plain -c a.c -Uunix
    expect_equal 0 "$status"
}

test_errors_of_the_assembler() {
    echo 'void f(void) { __asm__("not_an_instruction"); }' >a.c
    expect_as_plain -c a.c
    expect_equal 1 "$status"
}

test_one_failing_source_does_not_stop_the_rest() {
    write_program
    echo 'int broken = ;' >bad.c
    expect_status 1 fx_cc -coverage -c bad.c lib.c
    [[ -f lib.o ]] || fail 'lib.c was not compiled'
    expect_as_plain -o app bad.c lib.c main.c
}

test_side_outputs_keep_their_names() {
    write_program
    for cc in plain_cc 'fx_cc -coverage'; do
        rm -rf out && mkdir out
        $cc -g -gsplit-dwarf -fstack-usage -c lib.c -o out/x.o
        $cc -g -gsplit-dwarf main.c lib.c -o out/app
        ls out >"${cc% *}.txt"
    done
    expect_same plain_cc.txt fx_cc.txt
}

# tools: script /dev/pts/ptmx
test_terminal_gets_colour() {
    echo 'int f(void) { int unused; return 0; }' >a.c
    export TERM=xterm
    script -qec "$TEST_CC -Wall -c a.c" /dev/null >plain.txt
    script -qec "fxcc -coverage $TEST_CC -Wall -c a.c" /dev/null >ours.txt
    expect_contains plain.txt $'\e['
    expect_same plain.txt ours.txt
}

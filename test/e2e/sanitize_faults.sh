# What a fault prints, which checks are on, and the narrowing warning.
# shellcheck disable=SC2016 # $config is C text

data=$SOURCE_ROOT/test/data/sanitize

# A program whose every line but the first faults once in each of three laps.
write_faulty() {
    cat >app.c <<'EOF'
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
static struct { int a[3], after; } s;
static volatile int big = 0x7FFFFFFF, zero, sink;
static void last_words(void) { puts("at exit"); }
int main(void)
{
    atexit(last_words);
    errno = EDOM;
    printf("begun\n");
    for (int lap = 0; lap < 3; lap++) {
	sink = s.a[zero + 3];
        sink =   big + 1;
        sink = 1 << (zero + 32);
        sink = big / zero;
    }
    puts(errno == EDOM ? "ended" : "errno changed");
    return 0;
}
EOF
}

# Prints the names of the checks that fire when app.c is built with these arguments.
checks_that_fire() {
    fx_cc "$@" -o app app.c
    FXSAN_OPTIONS="continue" run ./app
    sed -n 's/.*runtime error.*\[\(.*\)\]$/\1/p' stderr | paste -sd ' '
}

test_report_backtrace_and_abort() {
    write_faulty
    fx_cc --sanitize=undefined -rdynamic -o app app.c
    expect_status 134 ./app
    expect_equal "app.c:13:9: runtime error: RangeError: index 3 is outside int[3] [rangechecks]" \
        "$(head -n 1 stderr)"
    expect_contains stderr "(main+"
    expect_text stdout <<<begun
}

# toolchains: gcc clang
# levels: O2
test_continue_reports_each_site_once() {
    write_faulty
    fx_cc --sanitize=undefined -o app app.c
    FXSAN_OPTIONS="continue" expect_status 1 ./app
    expect_text stderr <<'EOF'
app.c:13:9: runtime error: RangeError: index 3 is outside int[3] [rangechecks]
app.c:14:22: runtime error: Integer Overflow: 2147483647 + 1 does not fit in int [overflowchecks]
app.c:15:18: runtime error: Invalid Shift: 1 << 32 has a count outside 0 to 31 [shiftchecks]
app.c:16:20: runtime error: Division By Zero: 2147483647 / 0 divides by zero [divcheck]
EOF
    expect_text stdout <<<$'begun\nended\nat exit'
    FXSAN_OPTIONS=contniue expect_status 134 ./app
    expect_contains stderr "FXSAN_OPTIONS=contniue is ignored"
}

# profile: integration
# toolchains: tcc musl mingw
test_continue_fails_at_exit_elsewhere() {
    write_faulty
    fx_cc --sanitize=undefined -o "app$TEST_EXE" app.c
    FXSAN_OPTIONS="continue" expect_status 1 run_target "./app$TEST_EXE"
    expect_equal 4 "$(grep -c 'runtime error' stderr)" reports
    expect_contains stdout "at exit"
}

test_wide_operands_are_printed_whole() {
    cat >app.c <<'EOF'
int main(int argc, char **argv)
{
    __int128 low = -((__int128)argc << 126) * 2;
    return low - argc > 0;
}
EOF
    fx_cc --sanitize=undefined -o app app.c
    run ./app
    expect_contains stderr ": -170141183460469231731687303715884105728 - 1 does not fit in __int128 ["
}

test_list_chooses_the_checks() {
    write_faulty
    expect_equal "shiftchecks divcheck" "$(checks_that_fire --sanitize=divcheck,shiftchecks)"
    expect_equal "rangechecks shiftchecks divcheck" "$(checks_that_fire --sanitize=undefined -fwrapv)"
}

test_comments_beat_the_command_line() {
    write_faulty
    printf '\xEF\xBB\xBF/* $config rangechecks off */\r\n// $config shiftchecks on\r\n' >head.txt
    sed 's/$/\r/' app.c | cat head.txt - >saved.c
    mv saved.c app.c
    expect_equal "shiftchecks divcheck" "$(checks_that_fire --sanitize=rangechecks,divcheck)"
}

test_comment_ends_with_its_file() {
    write_faulty
    cat >quiet.h <<<'/* $config undefined off */'
    expect_equal "divcheck" "$(checks_that_fire --sanitize=divcheck -include quiet.h)"
}

test_misspelt_names_are_errors_that_list_the_names() {
    printf 'int x;\n  /* $config rangecheck off */\n' >app.c
    expect_status 1 fx_cc --sanitize=undefined -c app.c
    expect_contains stderr "app.c:2:6: error: unknown check 'rangecheck'"
    expect_contains stderr "rangechecks, overflowchecks, divcheck, shiftchecks"
    expect_status 1 fx_cc --sanitize=divchecks -c app.c
    expect_contains stderr "rangechecks, overflowchecks, divcheck, shiftchecks"
    cat >app.c <<<'// $config rangechecks of'
    expect_status 1 fx_cc --sanitize=undefined -c app.c
    expect_contains stderr "app.c:1:4: error: write"
}

test_file_name_is_mapped_and_stays_text() {
    local name='sub/é 100%d "q"??=.c'
    mkdir sub
    echo 'int main(int argc, char **argv) { return 1 / (argc - 1); }' >"$name"
    fx_cc --sanitize=undefined -ffile-prefix-map=sub=src -o app "$name"
    run ./app
    expect_contains stderr "src/${name#sub/}:1:44: runtime error"
}

# toolchains: gcc clang
# levels: O2
test_optimiser_knows_an_allocation() {
    cat >app.c <<'EOF'
#include <stdlib.h>
static volatile int three = 3;
int main(void)
{
    int n = three, *p = malloc(n * sizeof *p);
    for (int i = 0; i <= n; i++)
        p[i] = i;
    return p[three - 1];
}
EOF
    fx_cc --sanitize=undefined -o app app.c
    expect_status 134 ./app
    expect_contains stderr "app.c:7:9: runtime error: RangeError: index 3 is outside an object of length 3"
}

# toolchains: gcc clang
test_narrowing_warns_and_never_fails() {
    cp "$data/narrowing.c" .
    expect_status 0 fx_cc --sanitize=undefined -Werror -Wno-constant-conversion \
        -Wno-literal-conversion -Wno-overflow -c narrowing.c
    expect_equal "$(grep -n '// warns$' narrowing.c | cut -d: -f1)" "$(cut -d: -f2 stderr)" lines
    expect_contains stderr \
        "narrowing.c:8:13: warning: implicit narrowing from 'long' to 'int' may change the value [narrowing]"
    expect_status 0 fx_cc --sanitize=undefined -w -c narrowing.c
    expect_empty stderr
}

test_warns_of_a_function_that_cannot_be_parsed() {
    cat >app.c <<'EOF'
int sized(int n) { struct { int a[n]; } s; return sizeof s; }
int main(int argc, char **argv) { return sized(1) / (argc - 1); }
EOF
    expect_status 0 fx_cc --sanitize=undefined -o app app.c
    expect_contains stderr "app.c:1:5: warning: 'sized' is compiled without checks"
    expect_status 134 ./app
}

# Before C23 libclang would take such a built-in to return int, and a check would cut its value down.
# needs: c23
test_a_builtin_that_only_gcc_knows_keeps_its_type() {
    cat >app.c <<'END'
int main(int argc, char **argv)
{
    return __builtin_stdc_bit_floor(3ULL << 40) + argc != (2ULL << 40) + 1;
}
END
    local standard
    for standard in gnu89 gnu17 gnu23; do
        fx_cc --sanitize=undefined "-std=$standard" -o app app.c 2>warnings
        ./app
        expect_contains warnings "'main' is compiled without checks"
    done
}

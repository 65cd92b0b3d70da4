# How the rewriter treats whole functions and files.

require_tallies() {
    [[ $(plain_cc -dumpmachine) == x86_64-* ]] || skip Unsupported 'only x86-64 has tallies'
}

test_a_skipped_function_is_named_and_fails_the_gate() {
    cat >app.c <<'END'
__attribute__((no_profile_instrument_function)) static int early(void);
static int early(void)
{
    return 0;
}
int main(void) { return early(); }
END
    expect_status 0 fx_cc -coverage -o app app.c
    expect_contains stderr "app.c:2:12: warning: fxcc does not measure 'early'"
    ./app
    expect_status 2 cov-report app --fail-under 100
    expect_matches stdout 'early.*no_profile_instrument_function'
    expect_contains stdout 'TOTAL: 1/3 lines'
}

# toolchains: gcc clang
test_generated_code_counts_in_its_grammar() {
    printf '%%%%\nrule: {\n    n++;\n}\n' >grammar.y
    cat >parser.c <<'END'
int main(void)
{
    int n = 0;
    while (n < 3)
#line 3 "grammar.y"
        n++;
#line 8 "parser.c"
    return n != 3;
}
END
    fx_cc -coverage -o app parser.c
    ./app
    expect_count 3 grammar.y 3
    expect_count 1 parser.c 8
    expect_count '' parser.c 6
}

test_a_template_header_adds_up() {
    printf 'static int NAME(int v)\n{\n    return v * FACTOR;\n}\n#undef NAME\n#undef FACTOR\n' >scale.h
    cat >app.c <<'END'
#define NAME twice
#define FACTOR 2
#include "scale.h"
#define NAME thrice
#define FACTOR 3
#include "scale.h"
int main(void) { return twice(1) + thrice(1) + thrice(2) != 11; }
END
    fx_cc -coverage -o app app.c
    ./app
    expect_count 3 scale.h 3
}

# toolchains: clang
test_a_function_still_sees_its_own_signature() {
    cat >app.c <<'END'
#include <stdio.h>
static void name(int laps) { while (laps--) puts(__PRETTY_FUNCTION__); }
static int count(int n) { if (n) __attribute__((musttail)) return count(n - 1); return 0; }
int main(void) { name(1); return count(1000000); }
END
    fx_cc -coverage -o app app.c
    expect_equal 'void name(int)' "$(./app)"
    expect_count 1000001 app.c 3
    sed -i '3s/if.*1);//' app.c
    fx_cc -coverage -o app app.c
    expect_equal 'void name(int)' "$(./app)"
}

test_nesting_past_the_limit_is_refused_by_name() {
    printf 'int x = %s1%s;\n' "$(printf '(%.0s' {0..20000})" "$(printf ')%.0s' {0..20000})" >deep.c
    plain_cc -E -dD -o deep.i deep.c
    expect_status 2 fxcc-rewrite --coverage --output out.i deep.i
    expect_contains stderr 'deep.c:1: brackets nest more than 20000 deep'
}

# toolchains: gcc clang tcc
test_system_headers_are_left_out() {
    printf '#include <byteswap.h>\n#include "own.h"\nint main(void) { return bswap_32(zero()); }\n' >app.c
    echo 'static inline int zero(void) { return 0; }' >own.h
    fx_cc -coverage -o app app.c
    ./app
    expect_equal $'SF:app.c\nSF:own.h' "$(cov-report app --lcov - | grep '^SF:')"
}

# toolchains: gcc clang
# levels: O0 O2
test_unused_declarations_of_system_headers_are_not_compiled() {
    mkdir system
    cp "$SOURCE_ROOT"/test/data/coverage/library.h system
    fx_cc -coverage -isystem system -o app "$SOURCE_ROOT/test/data/coverage/library_user.c" 2>stderr
    expect_empty stderr
    expect_equal 'constructed 42' "$(./app)"
    nm app >symbols
    expect_matches symbols ' T exported_function$'
    expect_matches symbols ' [BD] exported_variable$'
    expect_matches symbols ' T exported_alias$'

    plain_cc -isystem system -E -dD "$SOURCE_ROOT/test/data/coverage/library_user.c" |
        fxcc-rewrite --coverage --output rewritten.i - --
    expect_lacks rewritten.i idle_
}

# MC/DC warns of a function that libclang cannot read whole.
# toolchains: gcc clang
test_libclang_gets_what_a_unit_uses_of_its_own_headers() {
    local data=$SOURCE_ROOT/test/data/coverage
    fx_cc -coverage-mcdc -w -I "$data" -o app "$data/library_user.c" 2>stderr
    expect_empty stderr
    expect_equal 'constructed 42' "$(./app)"
}

# toolchains: gcc clang
test_the_compiler_judges_unused_declarations_of_own_headers() {
    printf '#include <time.h>\nvoid idle(struct hidden *, time_t);\n' >own.h
    printf '#include "own.h"\nint main(void) { return 0; }\n' >app.c
    plain_cc -c app.c 2>plain
    expect_contains plain 'own.h:2:'
    fx_cc -coverage -c app.c 2>stderr
    expect_equal "$(<plain)" "$(<stderr)"

    echo 'extern int clash; extern long clash;' >own.h
    expect_status 1 fx_cc -coverage -c app.c
    expect_contains stderr 'own.h:1:'
}

# An added `default` can take gcc cubic time in the number of cases.
# levels: O0 O2
test_a_large_switch_gets_no_default() {
    {
        echo 'static int pick(int x, int y) { if (y) switch (x) {'
        printf 'case %d: x += y; break;\n' {1..300}
        echo '} return x; }'
        echo 'int main(void) { return pick(300, 1) + pick(0, 1) + pick(0, 1) + pick(0, 0) != 301; }'
    } >app.c
    fx_cc -coverage -o app app.c
    ./app
    expect_equal '3 1 1 2' "$(cov-report app --lcov - | awk -F, '/^BRDA:1,/ && $4 { print $4 }' | xargs)"
    plain_cc -E -dD app.c | fxcc-rewrite --coverage --output rewritten.i - --
    expect_lacks rewritten.i default:
}

# In this loop gcc can tell, after the first arm, what the next tests will give.
# toolchains: gcc clang
# levels: O2
test_short_arms_keep_their_conditional_move() {
    require_tallies
    cp "$SOURCE_ROOT/test/data/bench/threads.c" app.c
    plain_cc -S -o plain.s app.c
    grep -q cmov plain.s || skip Legacy 'the plain build has no conditional move'
    fx_cc -coverage -S -o sparse.s app.c
    fx_cc -coverage-plain -S -o oracle.s app.c
    expect_contains sparse.s cmov
    expect_lacks oracle.s cmov
}

# levels: O2
test_a_lone_arm_is_tallied_only_where_it_may_be_hard_to_predict() {
    require_tallies
    cat >app.c <<'END'
int sum_up(const int *values, int n, int sum)
{
    if (sum < n) n--;
    while (n--) {
        if (sum < 4) sum = 4;
        if (values[n] < 4) sum++;
        if (n < 0) n = -n;
    }
    return sum;
}
END
    plain_cc -E -dD app.c | fxcc-rewrite --coverage --output rewritten.i - --
    grep __fxt rewritten.i >tallied
    expect_contains tallied 'values[n] < 4'
    expect_contains tallied 'n < 0'
    expect_lacks tallied 'sum <'
}

# A build may rely on the optimiser to take out a call.
# toolchains: gcc clang
# levels: O2
test_the_optimiser_still_knows_what_short_arms_give() {
    cat >app.c <<'END'
void missing(void);
int main(int count, char **words)
{
    for (; *words; words++) {
        unsigned size = (unsigned)**words;
        if (size > 8)
            count = 8;
        else
            count = (int)size;
        if (count > 9)
            missing();
    }
    return count == 0;
}
END
    fx_cc -coverage -o app app.c
    ./app
    expect_count 1 app.c 7
}

# needs: c23
test_empty_parentheses_take_the_base_only_in_c23() {
    printf 'static void idle() { for (int i = 0; i < 3; i++); }\nint main() { idle(); }\n' >app.c
    for standard in gnu17 gnu23; do
        plain_cc -std=$standard -E -dD app.c | fxcc-rewrite --coverage --output $standard.i - --
    done
    expect_lacks gnu17.i 'idle( __fxb'
    expect_contains gnu23.i 'idle( __fxb'
    fx_cc -coverage -std=gnu23 -o app app.c
    ./app
    expect_count 4 app.c 1
}

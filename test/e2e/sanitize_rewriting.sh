# The rewritten text: right on every edge value, free of needless checks, and linear in size.

# Prints the rewritten text of app.c.
rewritten() {
    plain_cc -E -dD -o app.i app.c
    fxcc-rewrite --sanitize=undefined --output=out.i app.i
    cat out.i
}

expect_exact_operators() {
    fx_cc --sanitize=undefined "$@" -o "app$TEST_EXE" "$SOURCE_ROOT/test/data/sanitize/operators.c"
    expect_status 0 run_target "./app$TEST_EXE"
    expect_equal "done" "$(tr -d '\r' <stdout)"
}

# write_sum COUNT OPENING CLOSING: a program that joins COUNT operands, and overflows at the last.
write_sum() {
    {
        echo 'static int sum(int x, int *p) { return'
        yes "x $2" | head -n "$1" || true
        echo '*p'
        yes "$3" | head -n "$1" || true
        echo "; } int main(void) { int last = 0x7FFFFFFF - $1 + 1; return sum(1, &last); }"
    } >app.c
}

expect_linear_growth() {
    write_sum $(($1 / 2)) "${@:2}"
    local half whole
    half=$(rewritten | wc -c)
    write_sum "$@"
    whole=$(rewritten | wc -c)
    ((whole * 10 < half * 22)) || fail "twice the operands grew from $half to $whole bytes"
    expect_status 0 fx_cc --sanitize=undefined -o app app.c
    expect_empty stderr
    expect_status 134 ./app
    expect_contains stderr "Integer Overflow"
}

# toolchains: gcc clang
test_operators_on_edge_values() {
    expect_exact_operators
}

# profile: integration
# toolchains: gcc clang tcc mingw
# levels: O2
test_operators_on_edge_values_elsewhere() {
    expect_exact_operators
}

# profile: integration
# toolchains: gcc clang tcc
# levels: O2
test_operators_in_a_crowded_function() {
    expect_exact_operators -DCROWDED
}

# profile: integration
# levels: O2
test_operators_in_a_busy_function() {
    expect_exact_operators -DBUSY
}

# gcc takes cubic time over a run of comparisons with INT_MAX.
# levels: O2
test_few_increments_compare_with_limits() {
    { echo 'int f(int x) {' && printf 'x++;%.0s\n' {1..700} && echo 'return x; }'; } >app.c
    expect_equal 150 "$(rewritten | grep -c 2147483646)"
}

# toolchains: gcc clang
test_index_in_a_crowded_function() {
    {
        echo 'int table[8]; int main(int argc, char **argv) { int x = 0, *end;'
        printf 'x ^= table[argc];%.0s\n' {1..1000}
        echo 'end = &table[argc + 7]; x ^= table[argc + 6];'
        echo 'return table[argc + 7]; }'
    } >app.c
    rewritten >text
    expect_matches text 'return table.*__fx_operate'
    fx_cc --sanitize=undefined -o app app.c
    expect_status 134 ./app
    expect_contains stderr 'app.c:1003:8: runtime error: RangeError: index 8 is outside int[8]'
}

# count_in_text PATTERN STRAIGHT LOOPED: of a function with so many operations before and in a loop.
count_in_text() {
    {
        echo 'int f(int x, int y) {'
        printf 'do x += y; while (0);%.0s\n' $(seq "$2")
        echo 'while (x) {'
        printf 'x *= y;%.0s\n' $(seq "$3")
        echo '} return x; }'
    } >app.c
    rewritten | grep -c "$1"
}

# Each count includes the one line that defines the helper.
test_only_crowded_functions_make_calls() {
    expect_equal 0 "$(count_in_text __fx_operate 1000 2000)"
    expect_equal 201 "$(count_in_text __fx_operate 1200 2000)"
    expect_equal 201 "$(count_in_text __fx_operate 1 2200)"
    # One after each 250 calls is inline.
    expect_equal 599 "$(count_in_text __fx_operate 1600 1)"
}

# profile: integration
# toolchains: gcc clang
test_long_chain() {
    expect_linear_growth 10000 + ''
}

# toolchains: gcc clang
test_deep_nesting() {
    expect_linear_growth 250 '+ (' ')'
}

# Spelt out, the last type would take ten megabytes.
test_huge_types_are_abridged() {
    {
        echo 'typedef int t0;'
        for i in {1..20}; do echo "typedef void (*t$i)(t$((i - 1)), t$((i - 1)));"; done
        echo 't20 table[3]; int main(int argc, char **argv) { return table[argc + 2] != 0; }'
    } >app.c
    rewritten >text
    expect_contains text 'is outside (...)[3]'
}

test_provably_safe_code_gets_no_checks() {
    cat >app.c <<'EOF'
enum { SIZE = 16 };
int table[SIZE], bytes[256], out;
void safe(int n, unsigned u, unsigned char c, short s, long wide)
{
    const int half = SIZE / 2;
    int masked = n & (SIZE - 1), i;
    out = bytes[c] ^ table[u % SIZE] ^ table[u >> 28] ^ table[masked] ^ table[n > 0];
    out = s * s + c - (c << 8) + n / 4 % half;
    wide = (long)n * n + -(long)n;
    for (i = 0; i < SIZE; i++)
        table[i] = table[SIZE - 1 - i] >> i;
    for (int j = half; j > 0; j -= 2)
        table[j - 1] = 100 / j;
    for (i = 0; i < n; ++i)
        out = i + 1;
    if (n >= 0 && n < SIZE)
        out = table[n];
    out = u < SIZE ? table[u] : (int)2.5;
}
EOF
    rewritten >text
    expect_lacks text __fx
    sed -i 's/i < SIZE/i <= SIZE/' app.c
    rewritten >text
    expect_contains text __fx
}

# A warning of the optimiser about the rewritten text makes fxcc compile the original too.
# levels: O2
test_checks_draw_no_warnings() {
    cat >app.c <<'EOF'
int table[8];
int get(int i, int j) { return table[i] + (j > 7 ? table[j & 15] : table[j]); }
void *malloc(__SIZE_TYPE__);
char *sum(int n) { char *p = malloc(n + 1); p[n + 1] = 0; return p; }
char *quotient(int n, int m) { char *p = malloc(n / m); p[n / m] = 0; return p; }
char *less(int n, int m) { char *p = malloc(n / m - 1); p[n / m - 1] = 0; return p; }
EOF
    rewritten >/dev/null
    expect_status 0 plain_cc -Wall -c out.i
    expect_empty stderr
}

# levels: O2
test_bit_precise_division_is_checked_at_any_width() {
    cat >app.c <<'EOF'
int main(int count, char **)
{
    _BitInt(13) narrow = 100;
    _BitInt(200) wide = 100;
    return narrow / (_BitInt(13))count + wide / (_BitInt(200))(count - 1);
}
EOF
    plain_cc -c app.c 2>/dev/null || skip Legacy 'the compiler has no _BitInt'
    expect_status 0 fx_cc --sanitize=undefined -o app app.c
    expect_lacks stderr 'not instrumented'
    expect_status 134 ./app
    expect_contains stderr 'Division By Zero'
}

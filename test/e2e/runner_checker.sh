# The checker of annotated cases notices each kind of wrong answer.

# expect_mismatch KIND EXPECTED ACTUAL: the case on standard input fails, with these values.
expect_mismatch() {
    mkdir -p "$1"
    cat >"$1/sample.c"
    rm -rf fxcc plain
    expect_status 1 "$BUILD_ROOT/test/check-case" "$1/sample.c"
    expect_matches stdout "expected: .*$2"
    expect_matches stdout "actual: +.*$3"
}

test_counts() {
    local program='int main(int n, char **v) { if (n > 1) return 1; return 0; }'
    expect_mismatch coverage 2 1 <<<"$program // count: 2"
    expect_mismatch coverage - 1 <<<"$program /* count: - */"
    expect_mismatch coverage '1 0' '0 1' <<<"$program // count: 1; branches: 1 0"
    expect_mismatch coverage 0 1 <<<"$program // calls: 0"
}

test_behaviour() {
    expect_mismatch coverage 'signal SEGV' 0 <<<'int main(void) { } // exit: signal SEGV'
    expect_mismatch coverage plain/case fxcc/case <<<'int puts(const char *);
        int main(int n, char **v) { puts(v[0]); }'
}

test_faults() {
    local program='int main(int n, char **v) { return 1 / (n - 1); }'
    expect_mismatch sanitize RangeError 'Division By Zero' <<<"$program // fault: range"
    expect_mismatch sanitize :2: :1: <<<"$program"$'\n// fault: divide'
}

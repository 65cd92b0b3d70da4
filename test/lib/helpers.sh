# shellcheck shell=bash
# What every test script may call. A failed expectation shows expected beside actual, and ends
# the test.

# fail MESSAGE...: ends the test, naming the line of the script that failed.
fail() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]} == "${BASH_SOURCE[0]}" ]]; do frame=$((frame + 1)); done
    printf '%s:%s: ' "${BASH_SOURCE[frame]}" "${BASH_LINENO[frame - 1]}" >&2
    printf '%s\n' "$@" >&2
    exit 1
}

# skip Unsupported|Diagnostic|Legacy REASON: ends the test with that disposition.
skip() {
    echo "$1: $2" >&2
    exit 77
}

# Ends a test that limits or measures memory, if that of AddressSanitizer would be counted in.
skip_under_asan() {
    ! grep -aq __asan_init "$BUILD_ROOT/bin/fxcc" ||
        skip Unsupported "AddressSanitizer's own memory hides the program's"
}

# Copies its input without the chatter of emulators and make.
filter_noise() {
    grep -avEf "$SOURCE_ROOT/test/lib/noise.txt" || (($? == 1))
}

# run COMMAND...: runs a command that may fail. Leaves its status in $status, and its output in
# the files stdout and stderr.
run() {
    echo "\$ $*" >&2
    status=0
    "$@" >stdout 2>stderr.raw || status=$?
    filter_noise <stderr.raw >stderr
    rm stderr.raw
}

# expect_status N COMMAND...: runs the command as `run` does, and checks its status.
expect_status() {
    run "${@:2}"
    ((status == $1)) || fail "status of: ${*:2}" "  expected: $1" "  actual:   $status" \
        "$(tail -n 15 stdout stderr)"
}

# expect_equal EXPECTED ACTUAL [WHAT]
expect_equal() {
    [[ $1 == "$2" ]] || fail "${3:-values differ}" "  expected: $1" "  actual:   $2"
}

# expect_same EXPECTED_FILE ACTUAL_FILE: the files have the same bytes.
expect_same() {
    cmp -s "$1" "$2" || fail "$2 differs from $1" \
        "$(diff -u --label expected --label actual "$1" "$2" | head -n 30 || true)"
}

# expect_text FILE <<EOF: the file holds just the text on standard input.
expect_text() {
    local difference
    difference=$(diff -u --label expected --label actual - "$1") || fail "$1 differs" "$difference"
}

# expect_contains FILE TEXT
expect_contains() {
    grep -aqF -- "$2" "$1" || fail "$1" "  expected: ...$2..." "  actual:   $(head -n 30 "$1")"
}

# expect_matches FILE REGEX: some line matches the extended regular expression.
expect_matches() {
    grep -aqE -- "$2" "$1" || fail "$1" "  expected: /$2/" "  actual:   $(head -n 30 "$1")"
}

# expect_lacks FILE TEXT
expect_lacks() {
    [[ -f $1 ]] || fail "$1 does not exist"
    ! grep -aqF -- "$2" "$1" || fail "$1" "  expected: no $2" "  actual:   $(grep -aF -- "$2" "$1")"
}

# expect_empty FILE
expect_empty() {
    expect_text "$1" </dev/null
}

# plain_cc ARGUMENT...: the variant's compiler with its flags.
plain_cc() {
    # shellcheck disable=SC2086 # lists of words
    $TEST_CC $TEST_CFLAGS "$@"
}

# fx_cc ARGUMENT...: the same through fxcc, as in `fx_cc -coverage -o app app.c`.
fx_cc() {
    # shellcheck disable=SC2086 # lists of words
    fxcc $TEST_OPTION $TEST_CC $TEST_CFLAGS "$@"
}

# run_target PROGRAM ARGUMENT...: runs what the variant built, under its emulator if it has one.
run_target() {
    # shellcheck disable=SC2086 # a list of words
    $TEST_RUN "$@"
}

# line_count FILE LINE [ARGUMENT...]: prints a line's count, or nothing if it is not executable.
# The arguments go to cov-report.
line_count() {
    cov-report "${@:3}" --lcov - | awk -F '[:,]' -v file="/$1" -v line="$2" '
        /^SF:/ { path = "/" substr($0, 4) }
        $1 == "DA" && $2 == line && substr(path, length(path) - length(file) + 1) == file {
            print $3
        }'
}

# expect_count N FILE LINE [ARGUMENT...]
expect_count() {
    expect_equal "$1" "$(line_count "${@:2}")" "count of $2:$3"
}

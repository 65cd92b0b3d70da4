# shellcheck shell=bash
# Holds the sanitizer's reports on other people's code against clang's UBSan and the C standard.

# Every fault is reported, and a program still prints what it would.
export FXSAN_OPTIONS="continue"

ubsan='clang-22 -fsanitize=undefined,float-cast-overflow -fno-sanitize=alignment,function'

# Prints FILE:LINE, without the folder, for each report on standard input.
reported_places() {
    sed -nE 's|^(.*/)?([^/:]+:[0-9]+):[0-9]+: runtime error: .*|\2|p' | sort -u
}

# expect_confirmed REPORTS COMMAND...: each place in the file REPORTS is one that the standard
# confirms, or else one that the command, which runs UBSan, reports too.
expect_confirmed() {
    sed 's/ .*//' "$SOURCE_ROOT/test/data/sanitize/undefined.txt" | sort >listed
    reported_places <"$1" | comm -23 - listed >places
    [[ -s places ]] || return 0
    "${@:2}" >ubsan.out 2>&1 || true
    reported_places <ubsan.out | comm -23 places - >unconfirmed
    [[ ! -s unconfirmed ]] || fail "false alarms:" "$(grep -aFf unconfirmed "$1")"
}

# clang rejects the options of gcc's register allocator.
run_under_ubsan() {
    $ubsan -O0 -o peer "${@/#-fno-ira-*/-w}" && ./peer
}

# expect_no_false_alarm ARGUMENT...: for a program whose plain outcome is in the file `expected`.
expect_no_false_alarm() {
    fx_cc --sanitize=undefined -o program "$@" 2>warnings || fail "$(cat warnings)"
    expect_lacks warnings "is not instrumented"
    run run_target ./program
    if grep -aq 'runtime error' stderr; then
        cat stderr >&2
        expect_confirmed stderr run_under_ubsan "$@"
    else
        # shellcheck disable=SC2154 # set by run
        cat <(echo "$status") stdout >outcome
        expect_outcome outcome
    fi
}

# shellcheck shell=bash
# What the tests of the coverage runtime share. Their programs call work(), and count its laps.

data=$SOURCE_ROOT/test/data/runtime

# build_steps [FLAG...]: builds ./app from steps.c and work.c.
build_steps() {
    fx_cc -coverage -pthread -o app "$data/steps.c" "$data/work.c" "$@"
}

# build_loader [FLAG...]: builds libwork.so with the flags, and ./app, which can load it.
build_loader() {
    fx_cc -coverage -shared -fPIC -o libwork.so "$data/work.c" "$@"
    fx_cc -coverage -pthread -DLOADS -o app "$data/steps.c" -ldl
}

# expect_laps N [ARGUMENT...]: the arguments go to cov-report.
expect_laps() {
    expect_count "$1" work.c 6 --root "$data" "${@:2}"
}

# expect_growth_at_most BYTES SIZE_BEFORE FILE
expect_growth_at_most() {
    local growth=$(($(stat -c %s "$3") - $2))
    ((growth <= $1)) || fail "growth of $3" "  expected: at most $1" "  actual:   $growth"
}

# repeat N WORD...: prints the words N times, one to a line.
repeat() {
    local round
    for ((round = 0; round < $1; round++)); do printf '%s\n' "${@:2}"; done
}

# at_once N COMMAND...: runs N copies of a command at the same time.
at_once() {
    seq "$1" | xargs -P "$1" -I '{}' "${@:2}"
}

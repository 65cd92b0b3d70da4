# Counts kept under the names of tests.

# shellcheck source=test/lib/runtime.sh
source "$SOURCE_ROOT/test/lib/runtime.sh"

test_from_the_environment() {
    build_steps
    FXCOV_CONTEXT=one ./app laps=1
    ./app laps=20
    FXCOV_CONTEXT='twö "2"' ./app each=100 children=1 kill || true
    FXCOV_CONTEXT=one ./app laps=4000
    expect_laps 4001 --context one
    expect_laps 600 --context 'twö*'
    expect_laps 4621
}

# options: none -coverage-atomic
test_switched_in_the_program() {
    build_steps
    ./app each=100 laps=1 context=a threads=2 context=b threads=3 laps=7 context= laps=1000 \
        context=a laps=5
    expect_laps 205 --context a
    expect_laps 307 --context b
    expect_laps 1513
}

test_libraries_follow_the_program() {
    build_loader -O1
    ./app context=a open=./libwork.so laps=1 context=b laps=20 close context=c \
        open=./libwork.so laps=300
    expect_laps 1 --context a
    expect_laps 20 --context b
    expect_laps 300 --context c
}

test_long_names_stay_apart() {
    build_steps
    local name
    name=$(repeat 400 é | tr -d '\n')
    ./app "context=${name}1" laps=1 "context=${name}2" laps=1
    cov-report --json - | jq -r '.. | strings | select(startswith("éé"))' | sort -u >names
    expect_equal 2 "$(wc -l <names)" 'contexts'
}

test_plain_build_needs_no_runtime() {
    printf '#include <fxcov.h>\nint main(void) { fxcov_set_context("a"); return 0; }\n' >app.c
    plain_cc -std=c89 -pedantic -Wall -Wextra -Werror -I "$(fxcc --print-include-dir)" -o app app.c
    ./app
}

# The program has 5,000 more counters, 40 kB of them, that no test reaches.
# profile: integration
test_thousand_contexts() {
    seq -f 'void unused%g(void) {}' 5000 >unused.c
    build_steps unused.c
    local test size
    for test in {1..1000}; do
        FXCOV_DIR=without ./app "laps=$test"
        FXCOV_DIR=with FXCOV_CONTEXT=test$test ./app "laps=$test"
    done
    cov-report without --root / --lcov without.info
    cov-report with --root / --lcov with.info
    expect_same without.info with.info
    expect_laps 777 with --context test777
    size=$(stat -c %s without/*)
    expect_growth_at_most $((41000 + 1000 * 100)) "$size" with/*
}

# The gates of cov-report and its exit status.
# tools: jq

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

# build_with COVERED TOTAL: builds and runs a program with these line totals.
build_with() {
    {
        echo 'int n;'
        echo 'int main(void) {'
        seq $(($1 - 2)) | sed 's/.*/n++;/'
        echo 'return 0;'
        seq $(($2 - $1)) | sed 's/.*/n--;/'
        echo '}'
    } >app.c
    fx_cc -coverage -o app app.c
    ./app
}

test_gates_are_exact() {
    build_with 1999 2500
    expect_status 2 cov-report app --fail-under 80
    expect_contains stdout 'TOTAL: 1999/2500 lines covered (79.96%)'
    expect_contains stderr '1 more line needed'
    expect_status 0 cov-report app --fail-under 79.96
    build_with 2000 2500
    expect_status 0 cov-report app --fail-under 80
    build_with 2071 2072
    expect_status 2 cov-report app --fail-under 100
    expect_contains stdout '(99.95%)'
}

test_each_measure_has_a_gate() {
    run_sample
    expect_status 0 cov-report --fail-under-branch 28.57 --fail-under-function 75
    expect_status 2 cov-report --fail-under-branch 50 --fail-under-function 76 --lcov out.info
    expect_contains stderr '2 more branches needed'
    expect_contains stderr '1 more function needed'
    expect_contains out.info end_of_record
    expect_status 1 cov-report --fail-under-mcdc 0
    expect_contains stderr -coverage-mcdc
}

test_no_data_is_an_error() {
    expect_status 1 cov-report --fail-under 0
    expect_contains stderr 'no coverage data'
    build_sample
    expect_status 1 cov-report
    expect_status 1 cov-report app --fail-under 80
    expect_contains stderr 'has not run yet'
    expect_empty stdout
}

test_the_configuration_gives_defaults() {
    run_sample
    printf '%s\n' 'Config All FailUnder 61%' 'Config All Exclude src/unused.c' >fxcc.config
    expect_status 2 cov-report
    expect_contains stdout 'TOTAL: 9/15'
    expect_status 0 cov-report --fail-under 60
    expect_status 0 cov-report --exclude shape.c
    expect_contains stdout 'TOTAL: 6/7'
}

test_usage_errors() {
    run_sample
    local words
    for words in --bogus '--fail-under 101' '--fail-under x' '--fail-under-diff 50' --tests -- \
        '--root nowhere' '--path-map a' '--html -' '--reset --text' missing.fxcov src/main.c; do
        # shellcheck disable=SC2086 # a list of words
        expect_status 1 cov-report $words
        expect_matches stderr '^cov-report: error: '
        expect_empty stdout
    done
}

test_reset_removes_only_what_programs_wrote() {
    run_sample
    cov-report --save saved.fxcov
    expect_status 0 cov-report --reset
    expect_equal saved.fxcov "$(echo ./*.fxcov | xargs basename)"
    expect_status 0 ./app
}

test_a_command_runs_on_fresh_data() {
    run_sample
    cp app.fxcov baseline.fxcov
    cov-report app --save saved.fxcov
    expect_status 0 cov-report --merge baseline.fxcov --lcov - -- sh -c 'echo noise; ./app; ./app'
    expect_contains stdout FNDA:3,main
    expect_lacks stdout noise
    expect_status 1 cov-report app --fail-under 99 -- ./app -1
    expect_contains stdout 'src/main.c'
    expect_contains stderr './app failed with status 1'
    expect_status 1 cov-report -- ./missing
}

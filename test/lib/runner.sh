# Helpers for the tests of the runner, which try it on small suites of their own.

# Makes standard input, less its indentation, the suite's one script.
write_script() {
    mkdir -p suite/e2e
    sed 's/^ *//' >suite/e2e/sample.sh
}

run_suite() {
    "$BUILD_ROOT/test/run-tests" --suite suite --artifacts logs "$@"
}

# expect_field QUERY VALUE: what jq finds in the last run's JSON report.
expect_field() {
    expect_equal "$2" "$(jq -cr "$1" stdout)" "$1"
}

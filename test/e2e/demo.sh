# The demo that `./dev demo` runs shows all three options at work.

test_shows_each_option() {
    expect_status 0 "$SOURCE_ROOT/demo/run.sh" demo
    expect_contains stdout 'caught: RangeError'
    expect_contains stdout 'caught: Integer Overflow'
    expect_matches stdout '^TOTAL: [0-9]+/[0-9]+ lines covered'
    expect_same demo/first/app demo/second/app
}

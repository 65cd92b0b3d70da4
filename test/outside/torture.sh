# Every torture program of GCC that passes plain also passes through fxcc.
# profile: full
# toolchains: gcc clang
# levels: O0 O2
# timeout: 600
# each: torture_programs

source "$SOURCE_ROOT/test/lib/torture.sh"

test_coverage() {
    [[ $1 != 20030404-1 ]] || skip Legacy 'it branches on variables that it never sets'
    prepare_torture "$1"
    expect_oracle_counts "${arguments[@]}"
    expect_equal '' "$(skipped_functions coverage)" 'skipped functions'
}

test_sanitize() {
    source "$SOURCE_ROOT/test/lib/sanitize.sh"
    [[ $1 != 990208-1 ]] || skip Legacy 'it tests that a function is inlined, which checks prevent'
    prepare_torture "$1"
    expect_no_false_alarm "${arguments[@]}"
}

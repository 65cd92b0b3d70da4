# Random programs behave through fxcc as they do plain.
# profile: full
# tools: csmith /usr/include/csmith/csmith.h
# timeout: 600

source "$SOURCE_ROOT/test/lib/csmith.sh"

check_coverage() {
    prepare_csmith "$1"
    expect_oracle_counts "${arguments[@]}"
    expect_equal '' "$(skipped_functions coverage)" 'skipped functions'
}

# each: csmith_seeds
# toolchains: gcc
# levels: O0
test_coverage() {
    check_coverage "$1"
}

# each: csmith_seeds
# toolchains: clang
# levels: O2
test_coverage_optimised() {
    check_coverage "$1"
}

# each: csmith_seeds
# toolchains: gcc clang
# levels: O0 O2
test_sanitize() {
    source "$SOURCE_ROOT/test/lib/sanitize.sh"
    prepare_csmith "$1"
    expect_no_false_alarm "${arguments[@]}"
    expect_lacks warnings "without checks"
}

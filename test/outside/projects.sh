# Lua, zlib, lz4, bzip2 and SQLite, through their own build systems.
# profile: full
# tools: cmake make tclsh
# each: projects

source "$SOURCE_ROOT/test/lib/projects.sh"

# count_project NAME OPTION: leaves OPTION.lcov and OPTION.json, without the option's dashes.
count_project() {
    local folder=${2//-/}
    expect_project_as_plain "$1" "$2"
    mv "$folder" project
    write_counts project
    mv project.lcov "$folder.lcov"
    mv project.json "$folder.json"
    rm -r project
}

# Adds up lines of "FUNCTION CALLS", and leaves out what never ran.
sum_calls() {
    awk '$2 > 0 { calls[$1] += $2 } END { for (name in calls) printf "%s %.0f\n", name, calls[name] }' |
        sort
}

gcov_calls() {
    try_project "$1" gcov 'gcc --coverage' >/dev/null
    find gcov -name '*.gcda' -exec gcov --json-format --stdout {} + |
        jq -r '.files[] | select(.file | startswith("/usr/include") or startswith("/usr/lib") | not)
            | .functions[] | "\(.name) \(.execution_count)"' | sum_calls
}

expect_gcov_calls() {
    cached "$(project_recipes_digest)" gcov_calls "$1" >gcov.calls
    # gcov is wrong about Lua's interpreter loop, which has computed gotos and is left by longjmp.
    # The workload enters it once, then in each of 2 rounds for 20,000 metamethods and 10,001 resumes.
    sed -i 's/^luaV_execute .*/luaV_execute 60003/' gcov.calls
    jq -r '.files[].functions[] | "\(.name) \(.count)"' coverage.json | sum_calls >fxcc.calls
    expect_matches gcov.calls '^main '
    # gcov has no count for a function that is always inlined, so fxcc may know more of them.
    join gcov.calls fxcc.calls -o 2.1,2.2 >common.calls
    expect_same gcov.calls common.calls
}

# toolchains: gcc clang
# levels: O0 O2
test_coverage() {
    count_project "$1" -coverage
    expect_equal '' "$(skipped_functions coverage)" 'skipped functions'
    count_project "$1" -coverage-plain
    expect_same coverageplain.lcov coverage.lcov
    [[ $TEST_TOOLCHAIN-$TEST_LEVEL != gcc-O0 ]] || expect_gcov_calls "$1"
}

# toolchains: gcc clang
# levels: O2
test_sanitize() {
    source "$SOURCE_ROOT/test/lib/sanitize.sh"
    cached "$(project_recipes_digest)" try_project "$1" plain "$TEST_CC" >expected
    try_project "$1" checked "fxcc --sanitize=undefined $TEST_CC" >actual 2>build.log ||
        fail "$(tail build.log actual)"
    expect_lacks build.log "is not instrumented"
    expect_lacks build.log "without checks"
    expect_confirmed actual try_project "$1" peer "$ubsan"
    expect_same expected <(grep -av 'runtime error' actual)
}

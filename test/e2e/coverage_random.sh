# Property tests: random programs against the counter-per-statement oracle, and random decisions
# against a brute-force checker.
# tools: jq

# build_both SEED [OPTION]: leaves a random program as `sparse` and as `oracle`.
build_both() {
    "$BUILD_ROOT/test/random-flow" "$1" >app.c
    fx_cc -coverage "${@:2}" -w -o sparse app.c
    fx_cc -coverage-plain "${@:2}" -w -o oracle app.c
}

# counts PROGRAM: prints each count of a line, function, branch or condition, after its name.
counts() {
    cov-report "$1" --json - | jq -r '.files[] | (.functions[] | "function:\(.line) \(.count)"),
        (.lines[] | "line:\(.line) \(.count)"), (.branches[] | "branch:\(.line) \(.count)"),
        (.decisions[]?.conditions[] | "true:\(.line) \(.true)", "false:\(.line) \(.false)")'
}

check_exits() {
    build_both "$@"
    for steps in 1 7 60 500 9000; do
        ./sparse "$steps" 0
        ./oracle "$steps" 0
    done
    counts oracle >expected
    counts sparse >actual
    expect_matches expected '^line:[0-9]+ [0-9]{4}'
    expect_same expected actual
}

# A fault leaves no count too high, and without optimisation none too low. With it, a line may be one
# short; or in a leaf function, which are those before f12, one for each call in the lost stretch.
check_faults() {
    local slack=1 leaves_end
    leaves_end=$(grep -n 'int f12(void)' app.c | cut -d : -f 1)
    [[ $TEST_LEVEL != O0 ]] || slack=0 leaves_end=0
    for steps in 3 40 700; do
        rm -f ./*.fxcov
        expect_status 139 ./sparse "$steps" 1
        expect_status 139 ./oracle "$steps" 1
        paste -d ' ' <(counts oracle) <(counts sparse) |
            awk -v slack="$slack" -v first="$leaves_end" '{ split($1, place, ":") }
                $1 != $3 || $4 > $2 || (place[2] + 0 >= first && $4 < $2 - slack)' >wrong
        expect_empty wrong
    done
}

quick_seeds() { seq 1 4; }
many_seeds() { seq 5 60; }

# each: quick_seeds
# levels: O0 O2
test_flow() {
    check_exits "$1"
    check_faults
}

# Conditions take some of their counts from branches, but not in the oracle.
# profile: integration
# each: quick_seeds
# levels: O0 O2
test_flow_with_conditions() {
    check_exits "$1" -coverage-mcdc
    expect_matches expected '^true:[0-9]+ [1-9]'
    check_faults
}

# profile: full
# each: many_seeds
# toolchains: gcc clang
# levels: O0 O2
test_flow_at_length() {
    check_exits "$1"
    check_faults
}

# Prints `LINE INDEX TRUE FALSE COVERED` for each condition of 500 random decisions.
measure_decisions() {
    "$BUILD_ROOT/test/random-decisions" 1 500 app.c >expected
    fx_cc -coverage-mcdc -w -o app app.c
    ./app
    cov-report app --json - | jq -r '.files[].decisions[] | .line as $line | .conditions |
        to_entries[] | "\($line) \(.key) \(.value.true) \(.value.false) \(.value.covered)"'
}

# profile: integration
# tools: jq
# toolchains: gcc clang
test_decisions() {
    measure_decisions >actual
    expect_matches expected 'true$'
    expect_same expected actual
}

# llvm-cov has the stricter, unique-cause form.
# profile: full
# tools: jq llvm-cov-22 llvm-profdata-22
# toolchains: clang
test_decisions_that_llvm_cov_covers() {
    measure_decisions | awk '$5 == "true" { print $1, $2 }' | sort >ours
    plain_cc -w -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc -o peer app.c
    LLVM_PROFILE_FILE=peer.profraw ./peer
    llvm-profdata-22 merge -o peer.profdata peer.profraw
    # It takes a negated group for a condition, so only lines with the same conditions compare.
    grep -nv '!(' app.c | cut -d : -f 1 >comparable
    llvm-cov-22 export -instr-profile peer.profdata peer |
        jq -r '.data[].files[].mcdc_records[] | .[0] as $line | .[9] | to_entries[] |
            select(.value) | "\($line) \(.key)"' |
        awk 'NR == FNR { wanted[$1]; next } $1 in wanted' comparable - | sort >theirs
    expect_matches theirs '^[0-9]+ [0-9]$'
    comm -13 ours theirs >missing
    expect_empty missing
}

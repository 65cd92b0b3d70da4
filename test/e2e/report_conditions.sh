# MC/DC and per-test contexts in the reports.
# tools: jq

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

test_mcdc_in_text() {
    build_access
    ./access 100 000 010
    expect_status 2 cov-report --fail-under-mcdc 66.67
    expect_text stdout <<'END'
access.c:5:9: C1 || (C2 && C3)
  C1  admin > 0  true 1, false 2: covered
  C2  owner      true 1, false 1: covered
  C3  !locked    true 1, false 0: not covered, needs C1=F C2=T C3=F

File      Lines         Branches      Missing
access.c  8/8  100.00%  4/4  100.00%

Functions: 2/2 functions covered (100.00%)
Branches: 4/4 branches covered (100.00%)
MC/DC: 2/3 conditions covered (66.66%)
TOTAL: 8/8 lines covered (100.00%)
END
    expect_contains stderr '1 more condition needed'
}

test_the_proposed_inputs_cover_every_condition() {
    build_access
    ./access
    cov-report --json - | jq -r '.files[].decisions[].conditions[].needs[]' |
        sed 's/T$/0/; s/F$/1/' | tr 'TF-' 100 | xargs ./access # the last condition is negated
    expect_status 0 cov-report --fail-under-mcdc 100
    expect_contains stdout 'MC/DC: 3/3'
}

test_separate_runs_cover_a_condition_together() {
    build_access
    ./access 100
    mv access.fxcov first.fxcov
    expect_status 0 cov-report
    expect_contains stdout 'MC/DC: 0/3'
    ./access 000
    expect_status 0 cov-report
    expect_contains stdout 'MC/DC: 1/3'
}

test_lcov_has_mcdc_only_on_request() {
    build_access
    ./access 100 000 010
    expect_status 0 cov-report --lcov -
    expect_lacks stdout MC
    cov-report --lcov - --lcov-mcdc | grep ^MC >records
    expect_text records <<'END'
MCDC:5,3,t,1,0,admin > 0
MCDC:5,3,f,1,0,admin > 0
MCDC:5,3,t,1,1,owner
MCDC:5,3,f,1,1,owner
MCDC:5,3,t,1,2,!locked
MCDC:5,3,f,0,2,!locked
MCF:6
MCH:5
END
}

test_lcov_puts_a_decision_on_its_statement_s_line() {
    printf '%s\n' 'int main(int n, char **v) {' '    return (n > 5 && v) +' '        (n < 0 || !v);' '}' >app.c
    fx_cc -coverage-mcdc -o app app.c
    ./app
    expect_equal MCDC:2,4 "$(cov-report --lcov - --lcov-mcdc | grep ^MCDC | cut -d, -f1,2 | uniq)"
}

test_contexts() {
    build_access
    ./access 000
    expect_status 1 cov-report --context '*'
    expect_contains stderr FXCOV_CONTEXT
    FXCOV_CONTEXT=unit/admin ./access 100
    FXCOV_CONTEXT=unit/guest ./access 000 000
    FXCOV_CONTEXT='system[1]' ./access 010
    FXCOV_CONTEXT=unit/admin ./access 100
    cov-report --save all.fxcov
    local input
    for input in access all.fxcov; do
        expect_count 6 access.c 5 "$input"
        expect_count 4 access.c 5 "$input" --context 'unit*'
        expect_count 3 access.c 7 "$input" --context '*admin' --context 'system[1]'
        expect_count 0 access.c 7 "$input" --context unit/guest
        expect_equal 'system[1] unit/admin' "$(cov-report "$input" --json - |
            jq -r '[.tests[.files[0].lines[] | select(.line == 7) | .tests[]]] | join(" ")')"
    done
    expect_status 1 cov-report --context other
    expect_contains stderr "no test matches --context 'other'"
}

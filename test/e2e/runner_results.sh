# The runner tells passing, failing, hanging, flaky and skipped tests apart.

source "$SOURCE_ROOT/test/lib/runner.sh"

test_failure_shows_expected_beside_actual() {
    write_script <<<'test_wrong() { expect_equal 41 42 answer; }'
    expect_status 1 run_suite
    expect_contains stdout 'sample.sh:1: answer'
    expect_contains stdout 'expected: 41'
    expect_contains stdout 'actual:   42'
    expect_equal '0 passed, 1 failed, 0 skipped' "$(tail -n 1 stdout)"
    expect_equal 3 "$(find logs -name 'wrong*.log' | wc -l)" 'attempts'
}

test_any_failing_command_fails_the_test() {
    write_script <<<'test_piped() { false | true; true; }'
    expect_status 1 run_suite --json
    expect_field '.tests[0].result' failed
    expect_field '.tests[0].disposition' Executable
}

test_timeout_ends_the_process_group() {
    write_script <<<"test_hangs() { flock '$PWD/lock' sleep 600 & wait; }"
    expect_status 1 run_suite --timeout 1 --retries 0
    expect_contains stdout 'timed out after 1 s'
    flock --wait 30 lock true || fail "the test's child outlived it"
}

test_flaky_is_never_a_plain_pass() {
    write_script <<<"test_third_time() { echo >>'$PWD/tries'; ((\$(wc -l <'$PWD/tries') == 3)); }"
    expect_status 0 run_suite --json
    expect_field '[.tests[0].result, .tests[0].attempts, .flaky, .failed]' '["flaky",3,1,0]'
    rm tries
    expect_status 0 run_suite
    expect_contains stdout 'FLAKY e2e/sample/third_time'
}

test_skips_have_reasons_and_fail_only_when_strict() {
    write_script <<'END'
        # Each disposition.

        # diagnostic: only an error
        test_a() { false; }
        # legacy: old ways
        test_b() { false; }
        test_c() { skip Legacy 'found out late'; }
        # tools: no-such-tool
        test_d() { false; }
        test_e() { true; }
END
    expect_status 0 run_suite --json
    jq -r '.tests[] | "\(.disposition) \(.result) \(.reason)"' stdout >found
    expect_text found <<'END'
Diagnostic skipped only an error
Legacy skipped old ways
Legacy skipped found out late
Unsupported skipped no-such-tool is not installed
Executable passed null
END
    expect_status 1 run_suite --strict
    expect_status 0 run_suite --strict --filter sample/a --filter sample/b
}

test_status_77_without_a_reason_is_a_failure() {
    write_script <<<'test_mute() { exit 77; }'
    expect_status 1 run_suite
}

test_any_output_stays_text_in_reports() {
    write_script <<<"test_noisy() { printf '<a> & \\033[1m \\351 \\0 ]]>'; false; }"
    expect_status 1 run_suite --format junit
    expect_equal 1 "$(xmllint --xpath 'count(//testcase/failure[contains(., "<a> &")])' stdout)"
    expect_status 1 run_suite --json
    expect_field '.tests[0].message | contains("<a> &")' true
}

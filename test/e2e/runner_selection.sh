# Profiles, filters, variants and shards choose the right cases.

source "$SOURCE_ROOT/test/lib/runner.sh"

write_mixed_suite() {
    write_script <<'END'
        # Eight cases.

        numbers() { seq 5; }
        # each: numbers
        test_odd() { (($1 % 2)); }
        # legacy: old ways
        test_old() { false; }
        # levels: O0 O2
        test_level() { [[ $TEST_CFLAGS == "-$TEST_LEVEL" ]]; }
END
}

write_shards() {
    for index in 0 1 2; do
        run run_suite --retries 0 --json --shard-count 3 --shard-index "$index"
        mv stdout "$index.json"
    done
}

test_three_shards_merged_equal_the_serial_run() {
    local timeless='del(.duration, .tests[].duration) | .tests[].message |= (. // "")[:13]'
    write_mixed_suite
    write_shards
    expect_equal '[8,3,[1,4,7]]' "$(jq -c '[.total, .selected, [.tests[].ordinal]]' 1.json)"
    expect_status 1 run_suite --retries 0 --json
    expect_field '[.total, .selected, .passed, .failed, .skipped]' '[8,8,5,2,1]'
    jq "$timeless" stdout >serial
    expect_status 1 run_suite --json --merge 2.json 0.json 1.json
    jq "$timeless" stdout >merged
    expect_same serial merged
}

test_merge_takes_each_shard_of_one_run_once() {
    write_mixed_suite
    write_shards
    expect_status 2 run_suite --merge 0.json 2.json
    expect_contains stderr 'shard 1 of 3 is missing'
    expect_status 2 run_suite --merge 0.json 1.json 2.json 1.json
    expect_contains stderr 'shard 1 is repeated'
    run_suite --json --filter level --shard-count 3 --shard-index 2 >other.json
    expect_status 2 run_suite --merge 0.json 1.json other.json
    expect_contains stderr 'different runs'
    head -c 100 2.json >cut.json
    expect_status 2 run_suite --merge 0.json 1.json cut.json
    expect_contains stderr 'cut.json is not a report'
    jq 'del(.tests[0])' 2.json >short.json
    expect_status 2 run_suite --merge 0.json 1.json short.json
    expect_contains stderr "7 of the run's 8 cases"
}

test_shards_are_numbered_after_filtering() {
    write_mixed_suite
    expect_status 0 run_suite --json --filter 'lev*/O' --shard-count 2 --shard-index 1
    expect_field '[.total, .tests[].name]' '[2,"e2e/sample/level/O2"]'
}

test_profiles_and_opt_in() {
    write_script <<'END'
        # profile: integration

        test_a() { false; }
        # profile: quick
        test_b() { false; }
        # opt-in: slow
        test_c() { false; }
        # toolchains: gcc clang
        # needs: clang
        test_d() { false; }
END
    local names='[.tests[].name[11:]] | join(" ")'
    expect_status 0 run_suite --dry-run --json
    expect_field "$names" b
    expect_status 0 run_suite --dry-run --json --profile integration --opt-in
    expect_field "$names" 'a c d/clang'
    expect_status 0 run_suite --dry-run --json --profile full
    expect_field "$names" 'a b d/clang'
    [[ ! -e logs ]] || fail 'a dry run made logs'
}

test_usage_errors() {
    write_mixed_suite
    local arguments
    for arguments in '--shard-count 0 --shard-index 0' '--shard-count 2 --shard-index 2' \
        '--shard-count 2 --shard-index -1' '--shard-count 2' '--shard-index 0' '--shard-count x' \
        '--profile slow' '--format tap' '--jobs 0' '--timeout 0' '--merge' 'stray'; do
        # shellcheck disable=SC2086 # a list of words
        expect_status 2 run_suite $arguments
        expect_empty stdout
        expect_matches stderr '^test: .'
    done
    expect_status 2 run_suite --filter no-such-case
}

test_a_wrongly_described_test_stops_the_run() {
    local annotation
    for annotation in 'profile: slow' 'needs: typo' 'toolchains: typo' 'timeout: soon'; do
        printf '# %s\ntest_a() { true; }\n' "$annotation" | write_script
        expect_status 2 run_suite
        expect_matches stderr "sample.sh: .*${annotation#* }"
    done
}

test_preflight() {
    write_mixed_suite
    expect_status 2 env PATH=/nowhere "$BUILD_ROOT/test/run-tests" --suite suite
    expect_contains stderr 'bash is not on PATH'
    TMPDIR=$PWD/nowhere expect_status 2 run_suite
    expect_contains stderr 'set TMPDIR'
}

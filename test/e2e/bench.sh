# The benchmark measures, caches its builds, and reports. No figure is asserted.
# profile: integration

bench() {
    TEST_CACHE=$PWD/cache "$BUILD_ROOT/test/bench/bench" "$@"
}

test_measures_a_row_and_keeps_its_builds() {
    expect_status 0 bench --filter start/gcc --runs 1
    expect_contains stderr 'building 500-starts with fxcc -coverage gcc'
    expect_matches stdout "must at most 1.50x the peer's time: [0-9.]+x, (met|MISSED)"
    expect_status 0 bench --filter start/gcc --runs 1 --json
    expect_empty stderr
    expect_equal true "$(jq '.[0] | .mean.ours.seconds / .mean.peer.seconds - .limits[0].value
        | fabs < 0.01' stdout)" 'the verdict agrees with the times'
}

test_a_build_row_is_never_served_from_the_cache() {
    expect_status 0 bench --filter large-header/gcc --runs 1
    expect_matches stdout "aim  at most 1.00x the peer's processor time: [0-9.]+x"
    rm cache/bench/*/program
    expect_status 0 bench --filter large-header/gcc --runs 1
    expect_equal 2 "$(find cache/bench -name program | wc -l)" 'both were built again'
}

test_a_failed_build_gives_no_figure() {
    expect_status 1 bench --filter overhead/gcc-O0/lua # whose source is not in this cache
    expect_empty stdout
    expect_contains stderr 'overhead/gcc-O0/lua: '
}

# The .fxcov reader and the writers under libFuzzer, with the address and undefined-behaviour
# sanitizers.
# tools: clang-22

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

# Whole files, and a map as it is before compression: a zlib stream less its header suits gzip.
make_seeds() {
    mkdir seeds
    cp "$report_data"/version-1/*.fxcov seeds
    cp "$report_data/access.c" .
    { printf '\x1f\x8b\x08\0\0\0\0\0\0\0' && tail -c +83 seeds/saved.fxcov; } |
        gzip -dc >seeds/map 2>/dev/null || true
    expect_contains seeds/map allowed
}

# fuzz OPTION...
fuzz() {
    local flags sources
    mapfile -t sources < <(find "$SOURCE_ROOT"/{common,covreport} -name '*.c' \
        ! -name main.c ! -name embed.c)
    read -ra flags < <(pkg-config --cflags --libs glib-2.0 jansson libxml-2.0 libxxhash zlib)
    clang-22 -std=c23 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
        -DFXCC_VERSION='""' -I"$SOURCE_ROOT" "$SOURCE_ROOT"/test/fuzz/report_reader.c \
        "$SOURCE_ROOT"/test/support/{data_writer,reporting}.c "$BUILD_ROOT"/covreport/html_assets.c \
        "${sources[@]}" "${flags[@]}" -o fuzzer
    make_seeds
    G_SLICE=always-malloc G_DEBUG=fatal-warnings expect_status 0 ./fuzzer -timeout=30 "$@" seeds
    expect_matches stderr '^Done [0-9]+ runs'
}

# profile: integration
test_briefly() {
    fuzz -seed=1 -runs=5000
}

# profile: full
# timeout: 900
test_for_ten_minutes() {
    fuzz -max_total_time=600
}

# Build systems get the plain compiler's answers, and a mixed C and C++ project gets a report.
# profile: integration
# timeout: 300

# shellcheck source=test/lib/driver.sh
source "$SOURCE_ROOT/test/lib/driver.sh"

copy_project() {
    cp -r "$SOURCE_ROOT/test/data/driver/project/." .
}

# expect_report FOLDER: the project's app has run once there, and nothing else has left data.
expect_report() {
    expect_equal 1 "$(find "$1" -name '*.fxcov' | wc -l)" 'data files'
    cov-report "$1" --text --lcov report.info >report
    expect_equal SF:src/shape.c "$(grep '^SF:' report.info)"
    expect_contains report 'TOTAL: 3/4 lines'
    expect_contains report src/main.cpp
}

# configure_with_cmake FOLDER OPTION...: and checks its probes against a plain build's.
configure_with_cmake() {
    CC=$TEST_CC CXX=g++ cmake -G Ninja -B plain >/dev/null
    cmake -G Ninja -B "$@" >/dev/null
    expect_same plain/answers "$1/answers"
}

# tools: cmake ninja g++
test_cmake_compiler() {
    copy_project
    CC="fxcc -coverage $TEST_CC" CXX='fxcc -coverage g++' configure_with_cmake build
    expect_status 0 ninja -C build
    expect_lacks stdout warning
    build/app
    expect_report build
    ninja -C build >again
    expect_contains again 'no work to do'
}

# toolchains: clang
# tools: cmake ninja g++
test_cmake_launcher() {
    copy_project
    CC=$TEST_CC CXX=g++ configure_with_cmake build \
        -DCMAKE_{C,CXX}_COMPILER_LAUNCHER='fxcc;-coverage' -DCMAKE_{C,CXX}_LINKER_LAUNCHER=fxcc
    expect_status 0 ninja -C build
    expect_lacks stdout warning
    build/app
    expect_report build
}

# toolchains: gcc clang
# tools: meson ninja g++
test_meson() {
    copy_project
    CC=$TEST_CC CXX=g++ meson setup plain >plain.log
    export FXCC_CC=$TEST_CC FXCC_FLAGS=-coverage
    CC=fxcc CXX='fxcc g++' meson setup build >build.log
    expect_equal "$(grep answers plain.log)" "$(grep answers build.log)"
    expect_status 0 ninja -C build
    expect_lacks stdout warning
    build/app
    expect_report build
}

# profile: full
# tools: autoreconf libtoolize make g++
test_autotools_with_libtool() {
    copy_project
    autoreconf --install 2>/dev/null
    mkdir plain build
    (cd plain && ../configure CC=gcc CXX=g++ >log)
    (cd build && ../configure CC='fxcc -coverage gcc' CXX='fxcc -coverage g++' >log)
    expect_same plain/log <(sed 's/fxcc -coverage //g' build/log)
    expect_status 0 make -C build
    expect_empty stderr
    build/app
    expect_report build
}

# toolchains: gcc clang
test_precompiled_header_beside_its_text() {
    write_program
    for options in -coverage '-coverage -reproducible'; do
        export FXCC_FLAGS=$options
        fx_cc -x c-header lib.h -o lib.h.gch
        expect_status 0 fx_cc -Winvalid-pch -Werror -include lib.h -o app main.c lib.c
        expect_empty stderr
        expect_counted app
    done
}

# toolchains: gcc clang
# tools: ccache
test_ccache_hits_on_a_rebuild() {
    copy_project
    export CCACHE_DIR=$PWD/cache
    for _ in first second; do
        rm -f ./*.o ./*.d
        ccache --zero-stats >/dev/null
        fxcc -coverage ccache "$TEST_CC" -g -Wall -MMD -c src/shape.c src/main.cpp
    done
    ccache --print-stats >stats
    expect_matches stats $'^cache_miss\t0$'
    expect_equal 2 "$(awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }' stats)"
    expect_text shape.d <<<'shape.o: src/shape.c src/shape.h'
    fxcc g++ -o app main.o shape.o
    ./app
    expect_report .
}

# tools: distcc distccd
test_distcc_compiles_the_rewritten_unit() {
    write_program
    # The daemon gives up root, and needs a folder of its own to work and log in.
    work=$(mktemp -d /tmp/fxcc-distcc.XXXXXX)
    chmod 777 "$work"
    local port=$((20000 + $$ % 10000))
    TMPDIR=$work distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" \
        --jobs 1 --log-level info --log-file "$work/log" &
    daemon=$!
    trap 'kill "$daemon"; rm -rf "$work"' EXIT
    until grep -qs 'listening on' "$work/log"; do
        kill -0 "$daemon"
        sleep 0.1
    done
    DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 DISTCC_DIR=$PWD \
        expect_status 0 fxcc -coverage distcc gcc -Wall -c lib.c
    expect_empty stderr
    until grep -q 'job complete\|COMPILE_' "$work/log"; do sleep 0.1; done
    expect_matches "$work/log" 'lib\.i'
    fx_cc -o app main.c lib.o
    expect_counted app
}

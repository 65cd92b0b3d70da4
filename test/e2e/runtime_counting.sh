# The coverage runtime counts exactly, in a file that follows peak concurrency.

# shellcheck source=test/lib/runtime.sh
source "$SOURCE_ROOT/test/lib/runtime.sh"

# toolchains: gcc clang
# levels: O2
# options: none -coverage-atomic
test_threads() {
    build_steps
    ./app threads=4
    expect_laps 4000000
}

test_concurrent_processes() {
    build_steps
    at_once 4 ./app laps=1000000
    expect_laps 4000000
}

test_children_with_threads() {
    build_steps
    ./app threads=3 children=3
    expect_laps 15000000
}

test_hundreds_of_threads() {
    build_steps
    at_once 2 ./app each=100 threads=300 threads=300
    expect_laps 120000
}

test_thread_counts_to_its_last_instruction() {
    build_steps
    ./app destructors=4 signals=5 kill || true
    expect_laps 17
}

# profile: integration
test_ten_thousand_runs() {
    build_steps
    ./app laps=1
    local size
    size=$(stat -c %s app.fxcov)
    repeat 9999 laps=1 | xargs -n 1 ./app
    expect_laps 10000
    expect_growth_at_most 0 "$size" app.fxcov
}

# A thread that has been joined may linger in the kernel, which costs a slab or two.
# profile: integration
test_ten_thousand_threads() {
    build_steps
    ./app short-threads=1
    local size
    size=$(stat -c %s app.fxcov)
    ./app short-threads=9999
    expect_laps 10000
    expect_growth_at_most $((8 * $(getconf PAGESIZE))) "$size" app.fxcov
}

test_program_cannot_tell() {
    build_steps
    plain_cc -pthread -I "$(fxcc --print-include-dir)" -o plain "$data/steps.c" "$data/work.c"
    local steps=(each=1 state threads=2 context=a children=1 state)
    expect_equal "$(./plain "${steps[@]}")" "$(./app "${steps[@]}" 2>&1)"
}

# levels: O2
test_attaching_keeps_registers() {
    grep -qw avx /proc/cpuinfo || skip Unsupported 'the processor has no AVX'
    fx_cc -coverage -mavx -c "$data/registers.c"
    fx_cc -mavx -DCALLER -o app "$data/registers.c" registers.o
    ./app
    expect_count 1 registers.c 15 --root "$data"
}

ways_to_link() {
    echo static static-pie no-pie flto fuse-ld=gold fuse-ld=lld masm=intel mcmodel=large \
        fsanitize=address fsanitize=thread
}

# profile: integration
# levels: O2
# tools: ld.gold ld.lld
# each: ways_to_link
test_linked_with() {
    [[ $1 != m* || $(uname -m) == x86_64 ]] || skip Unsupported 'the option is for x86-64'
    build_steps "-$1" -ffunction-sections -fdata-sections -Wl,--gc-sections
    TSAN_OPTIONS='report_bugs=0 die_after_fork=0' setarch -R ./app each=1000 threads=4 children=1
    expect_laps 10000
}

# profile: integration
# tools: valgrind
test_under_valgrind() {
    build_steps
    expect_status 0 valgrind -q --error-exitcode=1 ./app each=10 threads=2 context=a children=1
    expect_empty stderr
    expect_laps 80
}

test_without_the_c_library() {
    [[ $(uname -m) == x86_64 ]] || skip Unsupported 'the program is for x86-64'
    echo 'void work(long); void _start(void) { work(5); __asm__("syscall" :: "a"(60), "D"(0)); }' >start.c
    fx_cc -coverage -mstackrealign -nostdlib -static -o app start.c "$data/work.c"
    FXCOV_DIR=out ./app
    expect_laps 5 out
}

# linkages: default static
test_ifunc_resolver() {
    cat >app.c <<'END'
static int answer(void) { return 0; }
static void *choose(void) { return answer; }
int chosen(void) __attribute__((ifunc("choose")));
int main(void) { return chosen(); }
END
    fx_cc -coverage -o app app.c "$([[ $TEST_LINKAGE == static ]] && echo -static || echo -pie)"
    FXCOV_DIR=out ./app
    expect_count 1 app.c 2 out
    expect_count 1 app.c 1 out
}

# With much thread-local data of its own, a library gets no word at a fixed place.
kinds_of_library() {
    echo small large
}

# each: kinds_of_library
test_loading_and_unloading() {
    echo "__thread char data[$([[ $1 == large ]] && echo 100000 || echo 1)];" >data.c
    echo '{ global: work; local: *; };' >exports
    build_loader data.c -Wl,--version-script=exports
    ./app each=1000 open=./libwork.so threads=4 close
    local size steps
    size=$(stat -c %s libwork.so.fxcov)
    mapfile -t steps < <(repeat 50 open=./libwork.so threads=4 close)
    ./app each=1000 "${steps[@]}"
    expect_laps 204000
    expect_growth_at_most 0 "$size" libwork.so.fxcov
    ./app open=./libwork.so laps=1 short-threads=99 children=1 close system=true
    expect_laps 6204100
}

# What is particular to each target, and data from all of them together.
# profile: plugins

# shellcheck source=test/lib/runtime.sh
source "$SOURCE_ROOT/test/lib/runtime.sh"

# setting TOOLCHAIN KEY: prints a line of a preset.
setting() {
    sed -n "s|\$SOURCE_ROOT|$SOURCE_ROOT|g; s/^$2=//p" "$SOURCE_ROOT/test/toolchains/$1.conf"
}

# tools: x86_64-w64-mingw32-gcc wine aarch64-linux-gnu-gcc powerpc-linux-gnu-gcc qemu-ppc musl-gcc tcc node wasm-ld-22 arm-none-eabi-gcc qemu-system-arm
test_all_targets_merge() {
    echo 'void work(long); int main(void) { work(LAPS); return 0; }' >main.c
    local target program laps=1
    for target in gcc mingw aarch64 powerpc musl tcc wasi arm; do
        program=$target$(setting "$target" suffix)
        TEST_CC=$(setting "$target" compiler) TEST_CFLAGS=$(setting "$target" flags) \
            fx_cc -coverage -DLAPS=$laps -o "$program" main.c "$data/work.c"
        TEST_RUN=$(setting "$target" run) run_target "./$program"
        laps=$((laps * 10))
    done
    expect_laps 11111111 ./*.fxcov
}

# toolchains: aarch64 powerpc musl
# levels: O2
# options: none -coverage-atomic
test_threads_and_contexts() {
    build_steps
    run_target ./app each=200000 threads=4 context=a short-threads=100
    expect_laps 800100
    expect_laps 100 --context a
}

# toolchains: mingw aarch64 powerpc wasi arm
test_parser_has_the_targets_type_sizes() {
    cat >app.c <<'END'
int main(void)
{
    if (sizeof(long) == __SIZEOF_LONG__ && sizeof(long double) == __SIZEOF_LONG_DOUBLE__ &&
        sizeof(L'a') == __SIZEOF_WCHAR_T__ && sizeof(void *) == __SIZEOF_POINTER__)
        return 0;
    return 1;
}
END
    fx_cc -coverage -o "app$TEST_EXE" app.c
    run_target "./app$TEST_EXE"
    expect_count 1 app.c 5
    expect_count 0 app.c 6
}

# toolchains: arm
# levels: O0 Os
test_firmware_without_a_library() {
    local firmware=$SOURCE_ROOT/test/data/targets/firmware
    fxcc -coverage "$TEST_CC" "-$TEST_LEVEL" -mcpu=cortex-m3 -ffreestanding -nostdlib \
        -ffunction-sections -fdata-sections -Wl,--gc-sections -T "$firmware.ld" \
        -o app.elf "$firmware.c" "$data/work.c"
    qemu-system-arm -M lm3s6965evb -nodefaults -display none -no-reboot -serial file:app.fxcov \
        -kernel app.elf
    expect_laps 1000 app.fxcov
}

# toolchains: tcc aarch64
test_program_and_library_keep_their_own_runtimes() {
    echo 'void work(long); int main(int count, char **words) { work(count + 4); return 0; }' >main.c
    fx_cc -coverage --sanitize=undefined -shared -fPIC -o libwork.so "$data/work.c"
    fx_cc -coverage --sanitize=undefined -o app main.c -L. -lwork "-Wl,-rpath=$PWD"
    expect_status 0 run_target ./app
    expect_empty stderr
    expect_laps 5 libwork.so
    expect_count 1 main.c 1 app
}

# toolchains: aarch64
test_without_the_c_library() {
    echo 'void work(long); void _start(void) { work(5); __asm__("mov x8,93;mov x0,0;svc 0"); }' >start.c
    fx_cc -coverage -nostdlib -static -o app start.c "$data/work.c"
    run_target ./app
    expect_laps 5
}

# toolchains: wasi
test_runs_add_up_where_data_is_written_at_exit() {
    cat >main.c <<'END'
#include <fxcov.h>
void work(long);
int main(void) { work(1); fxcov_set_context("late"); work(20); return 0; }
END
    fx_cc -coverage -o app.wasm main.c "$data/work.c"
    FXCOV_CONTEXT=early run_target app.wasm
    run_target "$PWD/app.wasm"
    expect_laps 42 app.wasm
    expect_laps 1 --context early
    expect_laps 40 --context late
    FXCOV_DIR=out run_target app.wasm
    expect_laps 21 out
}

# Without __linux__, this system passes for a Unix that the runtime does not know.
test_other_unix() {
    printf '#!/bin/sh\nexec %s -U__linux__ "$@"\n' "$TEST_CC" >unix-cc
    chmod +x unix-cc
    TEST_CC=./unix-cc build_steps -coverage-atomic
    at_once 4 ./app each=100000 threads=4
    expect_laps 1600000
    ./app laps=1 kill || true
    expect_laps 1600000
}

# The coverage runtime on Windows keeps the promises that it keeps on Linux.
# profile: plugins
# toolchains: mingw
# levels: O2

# shellcheck source=test/lib/runtime.sh
source "$SOURCE_ROOT/test/lib/runtime.sh"

build_program() {
    fx_cc -coverage -o app.exe "$data/windows.c" "$data/work.c" "$@"
}

test_threads_and_processes() {
    build_program -Wl,--gc-sections
    at_once 4 "$TEST_RUN" ./app.exe threads=4
    expect_laps 16000000 app.exe
    local size
    size=$(stat -c %s app.exe.fxcov)
    run_target ./app.exe short-threads=500
    expect_laps 16000500 app.exe
    expect_growth_at_most 0 "$size" app.exe.fxcov
}

test_data_survives_any_end() {
    build_program
    expect_status 3 run_target ./app.exe laps=1 exit=3
    expect_status 4 run_target ./app.exe laps=20 terminate=4
    expect_status 5 run_target ./app.exe laps=300 raise=5
    expect_laps 321
}

test_paths_and_contexts_beyond_ascii() {
    build_program
    mkdir 'dé 日本'
    mv app.exe 'dé 日本/прог.exe'
    FXCOV_CONTEXT=テスト run_target 'dé 日本/прог.exe' laps=2
    expect_laps 2 'dé 日本/прог.exe.fxcov' --context テスト
    local folder
    folder=выход$(repeat 30 /0123456789 | tr -d '\n')
    FXCOV_DIR=$folder run_target 'dé 日本/прог.exe' laps=3
    expect_laps 3 "$folder"
}

test_new_build_replaces_the_file() {
    build_program
    run_target ./app.exe laps=100
    echo 'int more(void) { return 1; }' >more.c
    build_program more.c
    run_target ./app.exe laps=2
    expect_laps 2
    expect_equal app.exe.fxcov "$(echo app.exe.*)"
    touch file
    FXCOV_DIR=file/out expect_status 0 run_target ./app.exe threads=2
    expect_matches stderr '^fxcov: cannot write coverage data to .*fxcov: no such folder'
}

test_library() {
    fx_cc -coverage -shared -o work.dll "$data/work.c"
    fx_cc -coverage -DLOADS -o app.exe "$data/windows.c"
    run_target ./app.exe context=a open=work.dll laps=1 context=b laps=20 close
    expect_laps 1 --context a
    expect_laps 20 --context b
    local size steps
    size=$(stat -c %s work.dll.fxcov)
    mapfile -t steps < <(repeat 100 open=work.dll laps=1 close)
    run_target ./app.exe "${steps[@]}"
    expect_growth_at_most 100 "$size" work.dll.fxcov
    run_target ./app.exe use-up-tls open=work.dll threads=4 short-threads=50
    expect_laps 4000171 work.dll
}

# profile: full
test_lua_with_every_option() {
    local lua=$TEST_CACHE/src/lua/src folder
    [[ -d $lua ]] || skip Unsupported 'Lua has not been fetched'
    for folder in plain one two; do
        cp -r "$lua" $folder
        rm $folder/luac.c
    done
    (cd plain && plain_cc -o lua.exe ./*.c)
    for folder in one two; do
        (cd $folder && fx_cc -coverage --sanitize=undefined -reproducible -o lua.exe ./*.c)
    done
    expect_same one/lua.exe two/lua.exe
    run_target plain/lua.exe "$SOURCE_ROOT/test/data/workloads/work.lua" 1 >expected
    expect_status 0 run_target one/lua.exe "$SOURCE_ROOT/test/data/workloads/work.lua" 1
    expect_same expected stdout
    expect_empty stderr
    cov-report one/lua.exe --root one --fail-under 30
}

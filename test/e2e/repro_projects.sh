# Real projects come out the same.
# profile: integration
# tools: x86_64-w64-mingw32-gcc ld.lld-22 wine /usr/lib/python3/dist-packages/pefile.py
# timeout: 900

# shellcheck source=test/lib/repro.sh
source "$SOURCE_ROOT/test/lib/repro.sh"
# shellcheck source=test/lib/cache.sh
source "$SOURCE_ROOT/test/lib/cache.sh"

windows_compilers() {
    echo mingw llvm-mingw
}

# copy_project NAME: puts its sources into both build folders.
copy_project() {
    require_project "$1"
    mkdir -p "$short" "$long"
    cp -R "$TEST_CACHE/src/$1/." "$short"
    cp -R "$TEST_CACHE/src/$1/." "$long"
}

# expect_change_shows FILE SOURCE SED-SCRIPT BUILD...: after the edit, the hash and stamp differ.
expect_change_shows() {
    sed -i "$3" "$long/$2"
    expect_equal 1 "$(cmp -l "$short/$2" "$long/$2" | wc -l)" "bytes changed in $2"
    in_folder "$long" "${@:4}"
    expect_status 2 fxrepro diff "$short/$1" "$long/$1"
    expect_contains stdout 'content: '
    [[ $1 != *.dll ]] || (($(header_stamp "$short/$1") != $(header_stamp "$long/$1"))) ||
        fail "$1 has the same stamp after a change"
}

# The makefile's own mingw target strips the DLL, which would put the clock back.
make_windows_lua() {
    make -s -C src LUA_A=lua54.dll LUA_T=lua.exe CC="fxcc -reproducible ${cc[*]}" \
        AR="fxcc ${cc[*]} -shared -o" RANLIB=true CFLAGS='-O1 -g -DLUA_BUILD_AS_DLL' lua.exe
}

# each: windows_compilers
test_lua_for_windows() {
    choose_compiler "$1"
    copy_project lua
    build_twice make_windows_lua
    expect_reproduced src/lua.exe src/lua54.dll
    expect_valid_checksum "$short/src/lua.exe"
    expect_valid_checksum "$short/src/lua54.dll"
    expect_contains <(run_under_wine "$short/src/lua.exe" -e 'print("answer " .. 6 * 7)') 'answer 42'
    expect_change_shows src/lua54.dll src/lmathlib.c 's|180.0) / PI|181.0) / PI|' make_windows_lua
}

make_linux_lua() {
    make -s -C src CC='fxcc -reproducible gcc' CFLAGS='-O1 -g' lua liblua.a
}

test_lua_for_linux() {
    copy_project lua
    build_twice make_linux_lua
    expect_reproduced src/lua src/liblua.a
    expect_equal 42 "$("$short/src/lua" -e 'print(6 * 7)')"
    expect_change_shows src/lua src/lmathlib.c 's|180.0) / PI|181.0) / PI|' make_linux_lua
}

# Debian's copy of zlib has no makefile for Windows.
make_zlib_dll() {
    fxcc -reproducible "${cc[@]}" -O1 -g -DZLIB_DLL -shared "$PWD"/*.c -o "$PWD/zlib1.dll" \
        -Wl,--out-implib,libz.dll.a
    fxcc -reproducible "${cc[@]}" -g -DZLIB_DLL -I. test/example.c libz.dll.a -o example.exe
}

# each: windows_compilers
test_zlib_as_a_dll() {
    choose_compiler "$1"
    copy_project zlib
    build_twice make_zlib_dll
    expect_reproduced zlib1.dll libz.dll.a example.exe
    expect_valid_checksum "$short/zlib1.dll"
    expect_contains <(cd "$short" && run_under_wine example.exe) \
        'inflate with dictionary: hello, hello!'
    expect_change_shows zlib1.dll adler32.c 's/define NMAX 5552/define NMAX 5152/' make_zlib_dll
}

# profile: full
# tools: meson git
test_own_release_build() {
    mkdir tree
    git -C "$SOURCE_ROOT" ls-files -z | tar -C "$SOURCE_ROOT" --null -T - -c | tar -C tree -x
    cd tree || return
    # shellcheck disable=SC2016 # each copy has its own folder
    local build='export FXCC_ROOT=$PWD CC="fxcc -reproducible gcc"
        meson setup release --buildtype=release -Ddebug=true && ninja -C release "$@"'
    local programs=(bin/{fxcc,fxcc-rewrite,cov-report,fxrepro})
    expect_status 0 fxrepro verify "${programs[@]/#/--output=release/}" -- \
        sh -c "$build" sh "${programs[@]}"
    expect_equal 4 "$(grep -c ': reproducible' stdout)"
}

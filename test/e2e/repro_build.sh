# fxcc -reproducible: each recipe is built twice, at different times, in different folders, with
# different time zones, locales and umasks.
# tools: x86_64-w64-mingw32-gcc lld-link-22 llvm-rc-22 /usr/lib/python3/dist-packages/pefile.py

# shellcheck source=test/lib/repro.sh
source "$SOURCE_ROOT/test/lib/repro.sh"

# A recipe is a toolchain and any of these, joined by '+'.
declare -A compile_flags=([g]=-g [lto]='-g -O2 -flto' [coverage]='-g -coverage'
    [sanitize]='-g --sanitize=undefined' [pdb]=-g)

common_recipes() {
    echo gcc+g clang+lto mingw+g mingw+lto+pdb llvm-mingw+pdb mingw+coverage+sanitize
}

all_recipes() {
    echo {gcc,clang,mingw,mingw32,llvm-mingw}{,+g,+lto,+coverage,+sanitize,+lto+coverage+sanitize} \
        {mingw,llvm-mingw}+pdb{,+lto,+coverage+sanitize}
}

# Sets `cc`, `flags`, and the names of the products.
choose_recipe() {
    local parts part
    IFS=+ read -ra parts <<<"$1"
    choose_compiler "${parts[0]}"
    flags=()
    for part in "${parts[@]:1}"; do
        read -ra flags <<<"${flags[*]} ${compile_flags[$part]}"
    done
    [[ $1 == llvm-mingw*pdb* ]] && flags+=(-gcodeview)
    [[ $1 == *pdb* ]] && has_pdb=yes || has_pdb=
    [[ $1 == *mingw* ]] && exe=.exe shared=library.dll || exe='' shared=library.so
    products=("whole$exe" "parts$exe" "$shared")
    [[ $exe ]] && products+=(library.dll.a)
    [[ $has_pdb ]] && products+=(whole.pdb parts.pdb library.pdb)
    return 0
}

# Builds out of the tree, with absolute and relative paths: a program in one step, a shared library,
# and a program from an object and an archive, whose link is not told of -reproducible.
build_products() {
    local build
    export FXCC_ROOT=$PWD
    build=$(mktemp -d "$PWD/../build$(basename "$PWD").XXXXXX")
    cd "$build" || return
    fxcc -reproducible "${cc[@]}" "${flags[@]}" "$FXCC_ROOT/program.c" \
        "../$(basename "$FXCC_ROOT")/library.c" -o "$PWD/whole" ${has_pdb:+-Xlinker "--pdb=$PWD/whole.pdb"}
    fxcc -reproducible "${cc[@]}" "${flags[@]}" -fPIC -shared "$FXCC_ROOT/library.c" \
        -o "$PWD/$shared" ${exe:+-Wl,--out-implib,library.dll.a} ${has_pdb:+-Wl,--pdb=library.pdb}
    fxcc -reproducible "${cc[@]}" "${flags[@]}" -c "$FXCC_ROOT"/{program,library}.c
    llvm-ar-22 rc parts.a program.o library.o
    [[ ${cc[0]} == *gcc ]] && "${cc[0]/gcc/gcc-ranlib}" parts.a
    fxcc "${cc[@]}" "${flags[@]}" "$PWD/parts.a" -o parts ${has_pdb:+-Wl,--pdb=parts.pdb}
    cp "${products[@]}" "$FXCC_ROOT"
}

expect_recipe_reproduces() {
    choose_recipe "$1"
    build_twice build_products
    expect_reproduced "${products[@]}"
    local name
    for name in ${exe:+whole.exe parts.exe library.dll}; do
        expect_valid_checksum "$short/$name"
        [[ ! $has_pdb ]] || expect_paired "$short/$name" "$short/${name%.*}.pdb"
    done
    [[ $exe ]] || expect_contains <("$short/parts") 'answer 42'
}

# each: common_recipes
test_reproduces() {
    expect_recipe_reproduces "$1"
}

# profile: integration
# each: all_recipes
# tools: x86_64-w64-mingw32-gcc i686-w64-mingw32-gcc lld-link-22 llvm-rc-22 wine
test_reproduces_and_runs() {
    expect_recipe_reproduces "$1"
    # Wine cannot run 32-bit programs without a 32-bit system.
    if [[ $exe && $1 != mingw32* ]]; then
        (cd "$short" && "${cc[@]}" program.c library.dll.a -o user.exe)
        for name in whole parts user; do
            expect_contains <(run_under_wine "$short/$name.exe") 'answer 42'
        done
    fi

    sed -i 's/number + 1/number + 2/' "$long/library.c"
    in_folder "$long" build_products
    for name in "whole$exe" "parts$exe" "$shared"; do
        expect_status 2 fxrepro diff "$short/$name" "$long/$name"
        [[ ! $exe ]] || (($(header_stamp "$short/$name") != $(header_stamp "$long/$name"))) ||
            fail "$name has the same stamp after a change"
    done
}

# toolchains: gcc clang
test_date_macros_and_file_names() {
    cp "$repro_data"/*.c .
    fx_cc -reproducible -Wall -Wextra -pedantic-errors -Werror "$PWD/program.c" library.c -o app
    ./app >output
    expect_matches output '^(\./)?program.c\|Jan  1 1970\|00:00:00\|Thu Jan  1 00:00:00 1970$'
    TZ=EAST-14 SOURCE_DATE_EPOCH=1700000000 fx_cc -reproducible program.c library.c -o app
    expect_contains <(./app) 'program.c|Nov 14 2023|22:13:20|Tue Nov 14 22:13:20 2023'
    expect_contains <(fx_cc -reproducible -E program.c) '"Jan  1 1970"'
    SOURCE_DATE_EPOCH=soon expect_status 1 fx_cc -reproducible -c program.c
    expect_contains stderr SOURCE_DATE_EPOCH
}

# toolchains: gcc clang
test_the_users_flags_win() {
    cp "$repro_data"/*.c .
    fx_cc -reproducible -Werror -g "-ffile-prefix-map=$PWD=/mine" '-D__TIME__="noon"' \
        "$PWD/program.c" library.c -o app
    expect_contains <(./app) '/mine/program.c|Jan  1 1970|noon|'
    expect_matches <(readelf --debug-dump=info app) 'DW_AT_comp_dir.*/mine$'
    fx_cc -reproducible -g "-fmacro-prefix-map=${PWD%/*}=/above" "$PWD/program.c" library.c -o app
    expect_contains <(./app) "/above/${PWD##*/}/program.c|"
    expect_lacks app "$PWD"
}

test_image_base_and_stamp() {
    local link=(fxcc -reproducible x86_64-w64-mingw32-gcc -shared "$repro_data/library.c")
    SOURCE_DATE_EPOCH=1700000000 "${link[@]}" -Wl,--image-base=0x70000000 -o library.dll
    expect_equal 0x70000000 "$(ask_pefile library.dll 'hex(pe.OPTIONAL_HEADER.ImageBase)')"
    expect_equal 1700000000 "$(header_stamp library.dll)"
}

# The mark alone must tell the link, whatever kind of object carries it.
# each: marked_recipes
test_objects_carry_the_option() {
    choose_recipe "$1"
    fxcc -reproducible "${cc[@]}" "${flags[@]}" -c "$repro_data"/{program,library}.c
    SOURCE_DATE_EPOCH=wrong expect_status 1 fxcc "${cc[@]}" "${flags[@]}" program.o library.o
    expect_contains stderr 'fxcc: error: SOURCE_DATE_EPOCH'
    expect_status 0 "${cc[@]}" "${flags[@]}" program.o library.o -o "plain$exe"
    expect_empty stderr
    expect_lacks "plain$exe" __fxrepro
}

marked_recipes() {
    echo gcc gcc+lto clang+lto mingw+lto llvm-mingw
}

# build_in_tree HOW: builds src/ from a folder whose name varies, with the root found in that way.
build_in_tree() {
    local root=$PWD
    mkdir src "out$$-${#root}"
    mv ./*.c src
    case $1 in
    config) echo 'Config All Reproducible on' >fxcc.config ;;
    git) git init -q . ;;
    link) git init -q . && ln -s "$root" "../link${#root}" && root=${root%/*}/link${#root} ;;
    esac
    cd "$root"/out* || return
    fxcc -reproducible gcc -g "$root/src/program.c" ../src/library.c -o ../app
}

root_kinds() {
    echo config git link
}

# each: root_kinds
# tools: git
test_finds_the_source_root() {
    build_twice build_in_tree "$1"
    expect_reproduced app
    expect_contains <("$short/app") './src/program.c|'
}

test_reports_find_their_sources() {
    mkdir -p tree/src build
    cp "$repro_data"/*.c tree/src
    (cd build && FXCC_ROOT=../tree fxcc -reproducible -coverage gcc ../tree/src/{program,library}.c)
    mv tree moved
    build/a.out
    cov-report build/a.out --root moved --lcov lcov --html html
    expect_matches lcov '^SF:(.*/moved/)?src/library.c$'
    grep -rq library_file html || fail "the HTML report lacks the source"
}

# build_with_cmake PLACE: builds in a folder whose name varies, with a generated source.
build_with_cmake() {
    local build=$1/build-${#PWD}
    touch fxcc.config
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(app C)' \
        'configure_file(library.c generated.c)' 'include_directories(.)' \
        'add_executable(app program.c generated.c)' >CMakeLists.txt
    echo 'static inline int one(void) { return sizeof __FILE__ > 0; }' >one.h
    sed -i -e '1i#include "one.h"' -e 's/+ 1/+ one()/' library.c
    cmake -B "$build" -DCMAKE_C_COMPILER_LAUNCHER='fxcc;-reproducible;-coverage' \
        -DCMAKE_C_LINKER_LAUNCHER=fxcc -DCMAKE_BUILD_TYPE=Debug
    cmake --build "$build"
    "$build/app"
    cov-report "$build/app" --html html
    grep -rq library_file html || fail "the HTML report lacks the generated source"
    cp "$build/app" .
}

build_places() {
    echo . ..
}

# profile: integration
# each: build_places
# tools: cmake make
test_generated_sources() {
    build_twice build_with_cmake "$1"
    expect_reproduced app
}

test_faults_name_no_folder() {
    mkdir src
    printf '#include <fxsan.h>\nint main(int n, char **v) { return 1 / (n - 1) + !v; }\n' >src/a.c
    fxcc -reproducible --sanitize=undefined gcc -g "$PWD/src/a.c" -o app
    run ./app
    expect_matches stderr '^(\./)?src/a.c:2:.*Division By Zero'
    expect_status 0 fxrepro check app
}

# The static function is called from code that moves to the other module, so it gets a new name.
build_with_thin_lto() {
    mkdir build
    printf '%s\n' '__attribute__((noinline)) static int add(int a) { return a + 1; }' \
        'int increment(int number) { return add(number); }' >library.c
    sed -i 's/increment(41)/increment(count)/' program.c
    FXCC_ROOT=$PWD env -C build fxcc -reproducible clang-22 -fuse-ld=lld -g -O2 -flto=thin \
        "$PWD"/{program,library}.c -o ../app
}

test_thin_lto() {
    build_twice build_with_thin_lto
    expect_contains "$short/app" add.llvm.
    expect_reproduced app
}

link_for_msvc() {
    fxcc -reproducible clang-22 --target=x86_64-pc-windows-msvc -fuse-ld=lld -g -shared -nostdlib \
        -Wl,-noentry "$PWD/fields.c" -o "$PWD/fields.dll"
}

test_msvc_target() {
    build_twice link_for_msvc
    expect_reproduced fields.dll fields.pdb fields.lib
    expect_paired "$short/fields.dll" "$short/fields.pdb"
}

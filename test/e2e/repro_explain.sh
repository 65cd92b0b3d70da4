# fxrepro check and diff name each cause, and nothing else.
# tools: x86_64-w64-mingw32-gcc i686-w64-mingw32-gcc clang-22 lld-link-22 llvm-rc-22 jq

# shellcheck source=test/lib/repro.sh
source "$SOURCE_ROOT/test/lib/repro.sh"

no_dates=(-w '-D__DATE__=""' '-D__TIME__=""' '-D__TIMESTAMP__=""')
no_stamp=-Wl,--no-insert-timestamp

build_with_one_cause_each() {
    mingw "${no_dates[@]}" program.c library.c -o time.exe
    mingw program.c library.c $no_stamp -o date.exe
    mingw "${no_dates[@]}" "$PWD/program.c" library.c $no_stamp -o file.exe
    mingw -g -shared library.c $no_stamp -o debug.dll
    mingw -shared library.c $no_stamp -o "$PWD/base.dll"
    i686-w64-mingw32-gcc -shared library.c $no_stamp -o "$PWD/base32.dll"
    gcc -g -gz "${no_dates[@]}" program.c library.c -o debug.elf
    gcc -O2 "${no_dates[@]}" "$PWD/program.c" library.c -o file.elf
    gcc -c library.c
    ar rcU library.a library.o
    clang-22 --target=x86_64-pc-windows-msvc -c fields.c -o fields.obj
    lld-link-22 /dll /noentry /nodefaultlib /debug /Brepro fields.obj /out:pdb.dll
}

test_names_each_cause() {
    build_twice build_with_one_cause_each
    local file cause flag
    while read -r file cause flag; do
        expect_causes "$cause" diff "$short/$file" "$long/$file"
        expect_status 2 fxrepro diff "$short/$file" "$long/$file"
        expect_contains stdout "$flag"
        [[ $file == pdb.dll ]] || expect_causes "$cause" check "$short/$file"
    done <<EOF
time.exe timestamp --no-insert-timestamp
date.exe date-macro SOURCE_DATE_EPOCH
file.exe build-path -ffile-prefix-map
debug.dll build-path -ffile-prefix-map
base.dll image-base --disable-auto-image-base
base32.dll image-base --disable-auto-image-base
debug.elf build-path -ffile-prefix-map
file.elf build-path -ffile-prefix-map
library.a archive-metadata rcD
pdb.dll pdb-path pdbaltpath
EOF
    expect_status 2 fxrepro diff --json "$short/time.exe" "$long/time.exe"
    expect_equal checksum "$(jq -r '.findings[0].derived[]' stdout)"
    expect_status 0 fxrepro diff "$short/library.o" "$long/library.o"
    expect_status 0 fxrepro check --allow-path "$PWD" "$short/file.exe"
}

test_a_change_of_code_is_not_folded_away() {
    in_folder "$long" sed -i s/41/42/ program.c
    local folder
    for folder in "$short" "$long"; do
        in_folder "$folder" mingw "${no_dates[@]}" "$PWD/$folder/program.c" library.c -o file.exe
        fxrepro normalize "$folder/file.exe"
    done
    expect_causes 'content build-path' diff "$short/file.exe" "$long/file.exe"
}

test_archive_order_and_lto_seed() {
    gcc -c "$repro_data/library.c" "$repro_data/program.c"
    ar rcD one.a library.o program.o
    ar rcD two.a program.o library.o
    expect_causes member-order diff one.a two.a
    cp "$repro_data/library.c" .
    gcc -c -flto library.c -o one.o
    gcc -c -flto library.c -o two.o
    expect_causes random-seed diff one.o two.o
}

# tools: lld-link-22 llvm-rc-22 osslsigncode openssl
test_can_ignore_a_signature() {
    link_fields_dll x86_64
    printf odd >>fields.dll
    sign fields.dll signed.dll
    expect_causes signature diff fields.dll signed.dll
    expect_status 0 fxrepro diff --ignore-signature fields.dll signed.dll
    expect_status 0 fxrepro diff --ignore-signature signed.dll fields.dll
    poke fields.dll 1025 X
    expect_causes content diff --ignore-signature fields.dll signed.dll
}

test_wrong_checksum() {
    cp "$repro_data/library.c" .
    mingw -shared library.c -o good.dll
    fxrepro normalize good.dll
    expect_status 0 fxrepro check good.dll
    cp good.dll bad.dll
    poke bad.dll $(($(number_at bad.dll 60) + 88)) '\x01\x00\x00\x00'
    expect_causes checksum check bad.dll
    expect_causes checksum diff good.dll bad.dll
}

test_errors_have_status_1() {
    echo one >one
    echo two >two
    expect_causes content diff one two
    expect_status 1 fxrepro diff one missing
    expect_status 1 fxrepro diff one
    expect_status 1 fxrepro check .
    expect_status 1 fxrepro check --json one
    expect_contains <(jq -r '.files[0].error' stdout) 'one: not a PE image'
    expect_status 1 fxrepro unknown
    expect_status 1 fxrepro
}

# instructions_for_sections COUNT: the work of comparing two objects whose sections all differ.
instructions_for_sections() {
    local build
    for build in 1 2; do
        seq "$1" | sed "s/.*/.section .text.f&,\"ax\"; .fill $((60 + build)), 1, 0/;
            2~2s/.fill.*/.fill 64, 1, $build/" | as -o "$build.o"
    done
    expect_status 2 valgrind --quiet --tool=callgrind --callgrind-out-file=profile \
        fxrepro diff 1.o 2.o
    sed -n 's/^summary: //p' profile
}

# profile: integration
# tools: valgrind
test_diff_is_linear_in_the_sections() {
    local small large
    small=$(instructions_for_sections 500)
    large=$(instructions_for_sections 4000)
    ((large < 10 * small)) || fail "$small instructions for 500 sections, and $large for 4,000"
}

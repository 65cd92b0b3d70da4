# The readers of fxrepro under libFuzzer, with the address and undefined-behaviour sanitizers.
# tools: x86_64-w64-mingw32-gcc clang-22 lld-link-22 llvm-rc-22 llvm-ar-22 osslsigncode openssl

# shellcheck source=test/lib/repro.sh
source "$SOURCE_ROOT/test/lib/repro.sh"

make_seeds() {
    link_fields_dll x86_64
    sign fields.dll signed.dll
    mv fields.dll fields64.dll
    link_fields_dll i686
    mingw -shared -nostdlib -e answer fields.c -o gnu.dll -Wl,--pdb=gnu.pdb,--out-implib,gnu.a
    mingw -c -Wa,-mbig-obj fields.c -o big.o
    gcc -c -g -gz program.c -o elf-with-a-long-name.o
    ar rcU mixed.a big.o elf-*.o
    ar rcT thin.a elf-*.o
    llvm-ar-22 --format=bsd rc bsd.a elf-*.o
    rm ./*.pem ./*.c ./*.rc
}

# fuzz OPTION...
fuzz() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs glib-2.0 jansson libxxhash zlib)
    clang-22 -std=c23 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
        -I"$SOURCE_ROOT" "$SOURCE_ROOT"/{test/fuzz/repro_readers.c,common/{error,paths,replacement}.c} \
        "$SOURCE_ROOT"/repro/{archive,check,clues,coff,diff,diff_regions,elf,findings,layout}.c \
        "$SOURCE_ROOT"/repro/{msf,normalize,pairing,patches,pdb,pe,reader,stamp}.c \
        "${flags[@]}" -o fuzzer
    in_folder seeds make_seeds
    G_SLICE=always-malloc expect_status 0 ./fuzzer -timeout=30 "$@" seeds
    expect_matches stderr '^Done [0-9]+ runs'
}

# profile: integration
test_briefly() {
    fuzz -seed=1 -runs=2000
}

# profile: full
# timeout: 900
test_for_ten_minutes() {
    fuzz -max_total_time=600
}

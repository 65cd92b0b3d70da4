# fxrepro normalize, on files that other tools made.
# tools: x86_64-w64-mingw32-gcc lld-link-22 llvm-rc-22 /usr/lib/python3/dist-packages/pefile.py

# shellcheck source=test/lib/repro.sh
source "$SOURCE_ROOT/test/lib/repro.sh"

architectures() {
    echo x86_64 i686 aarch64
}

# Prints each different stamp in an image.
all_stamps() {
    local root=pe.DIRECTORY_ENTRY_RESOURCE
    ask_pefile "$1" "*{s.TimeDateStamp for s in [pe.FILE_HEADER, $root.struct,
        pe.DIRECTORY_ENTRY_EXPORT.struct, pe.DIRECTORY_ENTRY_LOAD_CONFIG.struct,
        *(d.struct for d in pe.DIRECTORY_ENTRY_DEBUG),
        *(t.directory.struct for t in $root.entries),
        *(n.directory.struct for t in $root.entries for n in t.directory.entries)]}"
}

# each: architectures
test_sets_every_stamp() {
    link_fields_dll "$1"
    fxrepro normalize fields.dll
    expect_equal "$(header_stamp fields.dll)" "$(all_stamps fields.dll)"
    expect_valid_checksum fields.dll
    expect_paired fields.dll fields.pdb
    llvm-pdbutil-22 dump -modules -globals fields.pdb >listing
    expect_contains listing answer

    SOURCE_DATE_EPOCH=1700000000 fxrepro normalize fields.dll
    expect_equal 1700000000 "$(all_stamps fields.dll)"
    SOURCE_DATE_EPOCH=1700000000 fxrepro normalize --timestamp 0 fields.dll
    expect_equal 0 "$(all_stamps fields.dll)"
}

link_with_gnu_ld() {
    mingw -shared library.c -o library.dll -Wl,--build-id
    mingw -shared library.c -o with-pdb.dll -Wl,--pdb=with-pdb.pdb
    mingw -c library.c
    mingw -c -Wa,-mbig-obj library.c -o big-object-with-a-long-name.o
    clang-22 --target=x86_64-pc-windows-msvc -c library.c -o library.obj
    ar rcU library.a library.o library.obj big-*.o
}

test_removes_the_time() {
    build_twice link_with_gnu_ld
    local file files=(library.dll with-pdb.dll with-pdb.pdb library.obj library.a)
    for file in "${files[@]}"; do
        expect_status 1 cmp -s "$short/$file" "$long/$file"
    done
    in_folder "$short" fxrepro normalize "${files[@]}"
    in_folder "$long" fxrepro normalize "${files[@]}"
    expect_reproduced "${files[@]}"
    expect_valid_checksum "$short/library.dll"
    expect_paired "$short/with-pdb.dll" "$short/with-pdb.pdb"
    in_folder "$short" mingw program.c library.a -o program.exe
}

test_is_idempotent_and_keeps_the_mode() {
    link_fields_dll x86_64
    chmod 0551 fields.dll
    ln -s fields.dll link.dll
    fxrepro normalize link.dll
    expect_equal "symbolic link 551" "$(stat -c %F link.dll) $(stat -c %a fields.dll)"
    stat -c '%i %y' fields.dll fields.pdb >before
    fxrepro normalize --json fields.dll >result
    expect_equal false "$(jq .files[0].changed result)"
    mv fields.pdb elsewhere
    expect_status 0 fxrepro normalize fields.dll
    expect_contains stdout 'fields.pdb is not beside it'
    stat -c '%i %y' fields.dll elsewhere | expect_text before
}

# The images are the same, but a debugger must not take one's PDB for the other's.
test_identity_covers_the_pdb() {
    local step
    cp "$repro_data/fields.c" .
    for step in 1 2; do
        clang-22 --target=x86_64-pc-windows-msvc -g -gcodeview -c fields.c -o fields.obj
        lld-link-22 /dll /noentry /nodefaultlib /debug fields.obj /out:fields.dll
        fxrepro normalize fields.dll
        cp fields.dll "$step.dll"
        sed -i '1i// one more line' fields.c
    done
    expect_causes build-id diff 1.dll 2.dll
}

test_pairs_only_with_its_own_pdb() {
    link_fields_dll i686
    mv fields.pdb other.pdb
    link_fields_dll x86_64
    cp fields.dll copy.dll
    expect_status 1 fxrepro normalize --pdb other.pdb fields.dll
    expect_contains stderr 'from another build'
    mv fields.pdb own.pdb
    cp other.pdb fields.pdb
    fxrepro normalize fields.dll
    expect_same other.pdb fields.pdb
    expect_paired fields.dll own.pdb

    # The copy meets a PDB that has its new identity already.
    fxrepro normalize --pdb own.pdb fields.dll
    fxrepro normalize --pdb own.pdb copy.dll
    expect_same fields.dll copy.dll
    expect_paired copy.dll own.pdb
}

# expect_refused FILE TEXT
expect_refused() {
    cp "$1" before
    expect_status 1 fxrepro normalize "$1"
    expect_contains stderr "$1: "
    expect_contains stderr "$2"
    expect_same before "$1"
    expect_equal "" "$(find . -name '.fxcc-*')" "temporary files"
}

# tools: lld-link-22 llvm-rc-22 osslsigncode openssl
test_refuses_a_signed_file() {
    link_fields_dll x86_64
    sign fields.dll signed.dll
    expect_refused signed.dll 'would break the signature'
}

test_refuses_a_malformed_time() {
    link_fields_dll x86_64
    cp fields.dll before
    local text
    for text in '' abc -1 1.5 ' 1' 0x10 4294967296; do
        SOURCE_DATE_EPOCH=$text expect_status 1 fxrepro normalize fields.dll
        expect_contains stderr SOURCE_DATE_EPOCH
        expect_status 1 fxrepro normalize --timestamp="$text" fields.dll
    done
    expect_same before fields.dll
}

test_refuses_truncated_files() {
    link_fields_dll x86_64
    local file size length
    for file in fields.dll fields.obj fields.lib; do
        size=$(stat -c %s "$file")
        for length in 10 63 130 300 $((size / 2)) $((size - 2)); do
            head -c "$length" "$file" >short-file
            expect_refused short-file 'truncated or malformed'
        done
    done
    cp fields.dll whole.dll
    truncate -s -4096 fields.pdb
    expect_status 1 fxrepro normalize fields.dll
    expect_contains stderr 'fields.pdb: truncated or malformed'
    expect_same whole.dll fields.dll
}

test_refuses_malformed_files() {
    link_fields_dll x86_64
    local resources
    resources=$(ask_pefile fields.dll 'pe.DIRECTORY_ENTRY_RESOURCE.struct.get_file_offset()')
    cp fields.dll cycle.dll
    poke cycle.dll $((resources + 20)) '\x00\x00\x00\x80'
    expect_refused cycle.dll cycle
    cp fields.dll outside.dll
    poke outside.dll $(($(number_at fields.dll 60) + 136)) '\xf0\xff\xff\xff'
    expect_refused outside.dll 'export directory lies outside'
    echo text >text
    expect_refused text 'not a PE image'

    # The other files are still done.
    expect_status 1 fxrepro normalize text fields.dll
    expect_valid_checksum fields.dll
}

test_keeps_the_file_when_writing_fails() {
    mingw -shared "$repro_data/library.c" -o library.dll
    cp library.dll before
    expect_status 1 bash -c 'trap "" XFSZ; ulimit -f 8; fxrepro normalize library.dll'
    expect_contains stderr 'it is unchanged'
    expect_same before library.dll
    expect_equal "" "$(find . -name '.fxcc-*')" "temporary files"
}

# With GNU ld's blocks of 1 KiB, this PDB has a map of free blocks in several places.
test_large_pdb() {
    seq -f 'int a_variable_with_a_name_of_some_length_%.0f = 1;' 30000 >large.c
    mingw -shared large.c -o large.dll -Wl,--pdb=large.pdb
    llvm-pdbutil-22 dump -publics -section-headers large.pdb >before
    fxrepro normalize large.dll
    (($(stat -c %s large.pdb) > 2 << 20)) || fail "the PDB is too small for this test"
    llvm-pdbutil-22 dump -publics -section-headers large.pdb | expect_text before
    expect_paired large.dll large.pdb
}

# Releases are rebuilt with later versions of fxrepro, so the hash must never change.
test_the_stamp_is_stable() {
    (printf '\x64\x86' && head -c 18 /dev/zero) >empty.obj
    expect_equal 'empty.obj: normalized, stamp 0x8D1B3A83' "$(fxrepro normalize empty.obj)"
}

test_memory_is_bounded() {
    skip_under_asan
    link_fields_dll x86_64
    truncate -s 200000001 fields.dll
    (ulimit -v 50000 && fxrepro normalize fields.dll)
    expect_paired fields.dll fields.pdb
}

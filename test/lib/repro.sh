# shellcheck shell=bash
# What the tests of fxrepro and -reproducible share.

repro_data=$SOURCE_ROOT/test/data/repro
unset SOURCE_DATE_EPOCH

# Two build folders of different lengths.
short=a
long='second, much longer földer/deeper'

mingw() {
    x86_64-w64-mingw32-gcc "$@"
}

# in_folder FOLDER COMMAND...: runs the command in FOLDER, which gets the sources if it is new.
in_folder() {
    if [[ ! -d $1 ]]; then
        mkdir -p "$1"
        cp "$repro_data"/* "$1"
    fi
    (cd "$1" && "${@:2}")
}

# build_twice COMMAND...: runs it in $short, and later in $long with all else varied too.
build_twice() {
    (umask 022 && TZ=WEST+12 LC_ALL=C in_folder "$short" "$@")
    sleep 1.1
    mkdir -p other-tmp
    (umask 077 && TMPDIR=$PWD/other-tmp TZ=EAST-14 LC_ALL=C.UTF-8 in_folder "$long" "$@")
}

# expect_reproduced FILE...: each is the same in $short and $long, and fxrepro check agrees.
expect_reproduced() {
    local file
    for file; do
        cmp -s "$short/$file" "$long/$file" ||
            fail "$(fxrepro diff "$short/$file" "$long/$file" 2>&1 || true)"
        expect_status 0 fxrepro check "$short/$file"
    done
}

# expect_causes 'CAUSE...' ARGUMENT...: fxrepro finds these causes, and no other.
expect_causes() {
    expect_status 2 fxrepro "$2" --json "${@:3}"
    expect_equal "$1" "$(jq -r '[.. | .cause? // empty] | join(" ")' stdout)" "$(cat stdout)"
}

# number_at FILE OFFSET: prints a little-endian 32-bit number.
number_at() {
    od -An --endian=little -tu4 -j "$2" -N4 "$1" | tr -d ' '
}

# poke FILE OFFSET BYTES: overwrites part of a file. BYTES may have \x escapes.
poke() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

header_stamp() {
    number_at "$1" $(($(number_at "$1" 60) + 8))
}

# ask_pefile FILE EXPRESSION: prints what pefile, which shares no code with us, says of image `pe`.
ask_pefile() {
    /usr/bin/python3 -c "import pefile, sys; pe = pefile.PE(sys.argv[1]); print($2)" "$1"
}

expect_valid_checksum() {
    expect_equal True "$(ask_pefile "$1" 'pe.verify_checksum()')" "checksum of $1"
}

# expect_paired IMAGE PDB: LLVM reads the same GUID and age from both.
expect_paired() {
    local image pdb
    image=$(llvm-readobj-22 --coff-debug-directory "$1" | awk '/PDB(GUID|Age):/ { print $2 }' | sort)
    pdb=$(llvm-pdbutil-22 dump -summary "$2" | awk '/ (GUID|Age):/ { print $2 }' | sort)
    [[ $image == *'{'* ]] || fail "$1 has no CodeView record"
    expect_equal "$image" "$pdb" "GUID and age of $1 and $2"
}

# link_fields_dll ARCHITECTURE: makes fields.dll, which has a stamp of every kind, and its PDB.
link_fields_dll() {
    # Without `--`, llvm-rc reads a path such as /code/fields.rc as its option /c.
    llvm-rc-22 /no-preprocess /fo fields.res -- "$repro_data/fields.rc"
    clang-22 --target="$1-pc-windows-msvc" -g -gcodeview -c "$repro_data/fields.c" -o fields.obj
    lld-link-22 /dll /noentry /nodefaultlib /debug fields.obj fields.res /out:fields.dll
}

# sign INPUT OUTPUT: adds an Authenticode signature, with a key that is made for the test.
sign() {
    [[ -f key.pem ]] || openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test \
        -keyout key.pem -out certificate.pem 2>/dev/null
    osslsigncode sign -certs certificate.pem -key key.pem -in "$1" -out "$2" >/dev/null
}

# choose_compiler gcc|clang|mingw|mingw32|llvm-mingw: sets `cc` to the words of its command.
# shellcheck disable=SC2034 # for the caller
choose_compiler() {
    case $1 in
    gcc) cc=(gcc) ;;
    clang) cc=(clang-22 -fuse-ld=lld -Qunused-arguments) ;;
    mingw) cc=(x86_64-w64-mingw32-gcc) ;;
    mingw32) cc=(i686-w64-mingw32-gcc) ;;
    llvm-mingw)
        cc=(clang-22 --target=x86_64-w64-mingw32 -fuse-ld=lld -Qunused-arguments
            "-L$(dirname "$(mingw -print-libgcc-file-name)")")
        ;;
    esac
}

# run_under_wine PROGRAM ARGUMENT...
run_under_wine() {
    "$SOURCE_ROOT/test/lib/wine.sh" "$@"
}

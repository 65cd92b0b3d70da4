#!/usr/bin/env bash
# Unpacks other people's code from Debian's packages into the cache, once:
#
#     fetch.sh projects    $TEST_CACHE/src/{lua,zlib,lz4,bzip2,sqlite}, as upstream ships them,
#                          and src/amalgamation, which is SQLite as one file
#     fetch.sh NAME        one of those
#     fetch.sh torture     $TEST_CACHE/src/torture, GCC's self-checking programs
#
# It needs no root, and leaves the system's package lists alone.
set -euo pipefail
# shellcheck source=test/lib/cache.sh
source "$(dirname "$0")/cache.sh"

declare -A source_packages=([lua]=lua5.4 [zlib]=zlib [lz4]=lz4 [bzip2]=bzip2 [sqlite]=sqlite3)

# Runs apt-get in the working folder, on private lists that also name source packages.
private_apt() {
    local options=(-qq -o "Dir::Etc::sourceparts=$work/sources" -o Dir::Etc::sourcelist=/dev/null
        -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/lists"
        -o "APT::Sandbox::User=$(id -un)")
    if [[ ! -d $work/lists ]]; then
        local mirror
        mirror=$(debian_mirror bookworm)
        [[ $mirror ]] || { echo "fetch.sh: apt has no source of Debian 12 (bookworm)" && exit 2; }
        mkdir -p "$work/lists/partial" "$work/sources"
        printf '%s %s bookworm main\n' deb "$mirror" deb-src "$mirror" >"$work/sources/debian.list"
        apt-get "${options[@]}" update
    fi
    apt-get "${options[@]}" "$@"
}

unpack_project() {
    local package=${source_packages[$1]}
    private_apt source --download-only "$package"
    tar -xf "$package"_*.orig.tar.*[z2] --strip-components=1 --no-same-owner -C "$2"
}

unpack_amalgamation() {
    mkdir sqlite-build
    (cd sqlite-build && "$TEST_CACHE/src/sqlite/configure" && make sqlite3.c shell.c) >/dev/null
    cp sqlite-build/{sqlite3.c,sqlite3.h,shell.c} "$2"
}

unpack_torture() {
    private_apt download gcc-12-source
    dpkg-deb --fsys-tarfile gcc-12-source_*.deb | tar -xO --wildcards '*/gcc-12.*.tar.xz' |
        tar -xJ -C "$2" --no-same-owner --strip-components=5 --wildcards '*/gcc.c-torture/execute'
}

# provide NAME FUNCTION: has FUNCTION fill src/NAME, unless it is there already.
provide() {
    [[ -d $TEST_CACHE/src/$1 ]] && return
    echo "fetching $1 into $TEST_CACHE/src" >&2
    mkdir "$1.partial"
    "$2" "$1" "$1.partial" >&2
    mv -T "$1.partial" "$TEST_CACHE/src/$1"
}

fetch() {
    local name
    case $1 in
    projects) for name in "${!source_packages[@]}" amalgamation; do fetch "$name"; done ;;
    amalgamation)
        fetch sqlite
        provide amalgamation unpack_amalgamation
        ;;
    torture) provide torture unpack_torture ;;
    *)
        [[ ${source_packages[$1]-} ]] || { echo "fetch.sh: there is no source '$1'" >&2 && exit 2; }
        provide "$1" unpack_project
        ;;
    esac
}

mkdir -p "$TEST_CACHE/src"
exec 9>"$TEST_CACHE/src.lock"
flock 9 # tests may ask at the same time
work=$(mktemp -d "$TEST_CACHE/fetch.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
for wanted; do
    fetch "$wanted"
done

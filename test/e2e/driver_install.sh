# fxcc as it is installed: its manual, its completion, and its packages.

# shellcheck source=test/lib/driver.sh
source "$SOURCE_ROOT/test/lib/driver.sh"

# completions WORD...: what bash offers for the last word.
completions() {
    # shellcheck source=packaging/completion/fxcc.bash
    source "$SOURCE_ROOT/packaging/completion/fxcc.bash"
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _fxcc_complete "$1" "${!#}"
    echo "${COMPREPLY[*]}"
}

test_completion() {
    expect_equal '-coverage-atomic' "$(completions fxcc -coverage-a)"
    expect_equal '--html=' "$(completions cov-report --ht)"
    expect_equal 'normalize' "$(completions fxrepro n)"
    expect_equal '--keep' "$(completions fxrepro verify --k)"
    expect_equal '' "$(completions fxcc a.)"
}

test_man_pages_name_every_option() {
    local commands=(fxcc cov-report)
    for command in $(completions fxrepro ''); do commands+=("fxrepro $command"); done
    for command in "${commands[@]}"; do
        sed 's/\\-/-/g' "$SOURCE_ROOT/packaging/man/${command% *}.1" >page
        # shellcheck disable=SC2086 # a list of words
        for option in $(completions $command --) $(completions $command -c); do
            expect_contains page "${option%%=*}"
        done
    done
}

# expect_report_from BIN: a user who is not root, with no home and only BIN and the system on the
# PATH, gets a report.
expect_report_from() {
    local as_user=()
    ((EUID != 0)) || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    mkdir -m 777 "$place/user"
    cd "$place/user" || return
    write_program
    echo '#include <fxsan.h>' >>main.c
    "${as_user[@]}" env -i PATH="$1:/usr/bin:/bin" HOME=/nonexistent TMPDIR="$PWD" sh -ec '
        fxcc -coverage --sanitize=undefined -MD -o app main.c lib.c
        ./app
        cov-report --html html --text' >report
    expect_contains report 'TOTAL: 4/4 lines covered (100.00%)'
    expect_contains html/index.html lib.c
    expect_equal "${1%/bin}/share/fxcc/include" "$("$1/fxcc" --print-include-dir)"
}

# profile: full
# timeout: 900
# tools: git meson dpkg-deb dpkg-shlibdeps setpriv
test_installed_without_the_checkout() {
    git -C "$SOURCE_ROOT" rev-parse 2>/dev/null || skip Unsupported 'the sources are not a git checkout'
    # Other users must be able to reach it.
    place=$(mktemp -d /tmp/fxcc-install.XXXXXX)
    trap 'rm -rf "$place"' EXIT
    chmod 755 "$place"
    git clone -q "file://$SOURCE_ROOT" checkout
    local package
    package=$(FXCC_BUILD_DIR='' checkout/dev package)
    tar -tf checkout/artifacts/fxcc-*.tar.xz >listing
    expect_matches listing '^fxcc-[0-9.]+/meson.build$'
    dpkg-deb --field "$package" Depends >depends
    expect_contains depends libclang
    dpkg-deb --extract "$package" "$place/package"
    meson configure checkout/build/release --prefix="$place/prefix" >/dev/null
    meson install -C checkout/build/release >/dev/null
    rm -rf checkout

    [[ -f $place/package/usr/share/man/man1/fxcc.1.gz ]] || fail 'the package has no man page'
    (expect_report_from "$place/package/usr/bin")
    rm -rf "$place/user"
    (expect_report_from "$place/prefix/bin")
}

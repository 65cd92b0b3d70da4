# fxcc's own tests pass when fxcc is built with checks, and its README works on a bare system.
# profile: full
# timeout: 3600

source "$SOURCE_ROOT/test/lib/cache.sh"

# expect_tests_pass COMPILER MESON_OPTION...
expect_tests_pass() {
    CC=$1 meson setup checked "$SOURCE_ROOT" "${@:2}"
    ninja -C checked
    checked/test/run-tests --profile quick --artifacts logs
}

test_own_sanitizer() {
    expect_tests_pass "$BUILD_ROOT/bin/fxcc --sanitize=undefined gcc"
}

test_address_sanitizer() {
    # Leaks fail a test, but for those of fxcc-rewrite, which ends by _exit. GLib's own allocator
    # would hide some.
    export G_SLICE=always-malloc
    expect_tests_pass gcc -Db_sanitize=address
}

# opt-in: it needs root, and downloads a Debian system
# tools: debootstrap unshare
test_fresh_debian() {
    ((EUID == 0)) || skip Unsupported 'debootstrap needs root'
    debootstrap --variant=minbase bookworm root "$(debian_mirror bookworm)"
    # As Debian's installer and container images do.
    echo "deb $(debian_mirror bookworm-security) bookworm-security main" >>root/etc/apt/sources.list
    mkdir root/fxcc
    git -C "$SOURCE_ROOT" archive HEAD | tar -x -C root/fxcc
    local job
    for job in demo test; do
        # The mounts end with the namespace.
        unshare --mount --pid --fork --mount-proc="$PWD/root/proc" chroot root \
            env -i PATH=/usr/sbin:/usr/bin HOME=/root /fxcc/dev "$job"
    done
}

# shellcheck shell=bash
# Where other people's code comes from, and where it is kept.

# Downloaded sources and the results of plain builds stay here between runs.
export TEST_CACHE=${TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fxcc-tests}

# debian_mirror SUITE: prints the address of the mirror from which this system takes Debian 12.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this name
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $1" \
        'Component: main' | sed -n 1p
}

# require_project NAME: fetches a source if need be. Where that fails, the test is Unsupported.
require_project() {
    "$SOURCE_ROOT/test/lib/fetch.sh" "$1" || skip Unsupported "the source of $1 cannot be fetched"
}

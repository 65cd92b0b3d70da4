# shellcheck shell=bash
# Where other people's code comes from, and where it is kept.

# Downloaded sources and the results of plain builds stay here between runs.
export TEST_CACHE=${TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fxcc-tests}

# Prints the address of the mirror from which this system takes Debian 12.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this name
    apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' \
        'Component: main' | sed -n 1p
}

# shellcheck shell=bash
# Where downloaded sources and the results of plain builds are kept between runs.
export TEST_CACHE=${TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fxcc-tests}

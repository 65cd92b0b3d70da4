#!/usr/bin/env bash
# call.sh SCRIPT FUNCTION [ARGUMENT]: how the runner calls one function of a test script.
set -Eeuo pipefail
shopt -s inherit_errexit
# shellcheck source=test/lib/helpers.sh
source "$(dirname "$0")/helpers.sh"
trap 'echo "${BASH_SOURCE[0]}:$LINENO: status $? from: $BASH_COMMAND" >&2' ERR
# shellcheck source=/dev/null
source "$1"
"${@:2}"

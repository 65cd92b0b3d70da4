#!/usr/bin/env bash
# wine.sh PROGRAM ARGUMENT...: runs a Windows program in the tests' own Wine prefix.
set -euo pipefail
cache=${TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fxcc-tests}
export WINEPREFIX=$cache/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'
mkdir -p "$WINEPREFIX"

# Wine's services start apart from the program, whose pipes they would hold open, and stay for a few
# seconds to serve the next one. The server fails to start when it is running already.
flock --close "$cache/wine.lock" \
    setsid --wait sh -c '! wineserver -p5 || wine cmd /c exit' </dev/null >/dev/null 2>&1 || true

# Debian's Wine has no preloader to reserve the page that Windows has at a fixed address. With random
# addresses, one start in a few thousand finds it taken. A container may forbid turning them off.
setarch --addr-no-randomize true 2>/dev/null || exec wine "$@"
exec setarch --addr-no-randomize wine "$@"

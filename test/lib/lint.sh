#!/usr/bin/env bash
# lint.sh BUILD [FILE...]: clang-format, clang-tidy and shellcheck on the files, or on all code.
# Programs that are only the input of a test are exempt.
set -euo pipefail

build=$1
shift
root=$(cd "$(dirname "$0")/../.." && pwd)
if (($#)); then
    mapfile -t files < <(realpath --relative-to="$root" "$@")
else
    mapfile -t files < <(git -C "$root" ls-files --cached --others --exclude-standard -- \
        . ':!test/cases' ':!test/data')
fi
cd "$root"

# matching REGEX: prints the files whose path matches.
matching() {
    printf '%s\n' "${files[@]}" | grep -E "$1" || true
}

# clang-tidy needs a file's flags, so it takes the sources that Meson compiles.
compiled_sources() {
    matching '\.c$' | grep -Fxf <(jq -r '.[].file' "$build/compile_commands.json" |
        (cd "$build" && xargs -d '\n' realpath -m --relative-to="$root")) || true
}

status=0
matching '\.[ch]$' | xargs -rd '\n' clang-format-22 --dry-run --Werror || status=1
matching '\.(sh|bash)$|^dev$|^\.ci/run$' | xargs -rd '\n' shellcheck || status=1
compiled_sources | xargs -rd '\n' -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$build" \
    --extra-arg=-fno-caret-diagnostics || status=1
exit "$status"

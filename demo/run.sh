#!/usr/bin/env bash
# run.sh FOLDER: shows each of fxcc's options on app.c, working in FOLDER.
set -euo pipefail

heading() {
    printf '\n== %s\n' "$1"
}

show() {
    echo "\$ $*"
    "$@"
}

mkdir -p "$1"
cp "$(dirname "$0")/app.c" "$1"
cd "$1"
rm -f app.fxcov

heading 'Catch undefined behaviour, and count what runs'
show fxcc -coverage --sanitize=undefined -o app app.c
show ./app

heading 'Report the coverage, and gate on it'
show cov-report app --root . --text --html html --fail-under 80
echo "The HTML report is $PWD/html/index.html"

heading 'Build twice, in other folders and at other times, to the same bytes'
for folder in first second; do
    mkdir -p "$folder"
    cp app.c "$folder"
    (cd "$folder" && show fxcc -reproducible --sanitize=undefined -g -o app app.c)
    sleep 1
done
show sha256sum first/app second/app
cmp first/app second/app

# Helpers for the outside suites, which hold builds of other people's code against plain builds.

# require_source NAME: the case is Unsupported unless test/lib/fetch.sh has provided NAME.
require_source() {
    [[ -d $TEST_CACHE/src/$1 ]] && return
    echo "$1 has not been fetched: use ./dev test --profile full" >&2
    exit 1
}

# cached KEY COMMAND...: prints what the command prints, running it only once for each key, command
# and compiler. The command must not depend on fxcc.
cached() {
    local digest file
    digest=$(md5sum <<<"$* $TEST_CFLAGS $(stat -Lc '%n %s %Y' "$(type -P "$TEST_CC")")")
    file=$TEST_CACHE/plain/${digest%% *}
    if [[ ! -f $file ]]; then
        mkdir -p "${file%/*}"
        "${@:2}" >"$file.$$"
        mv "$file.$$" "$file"
    fi
    cat "$file"
}

# plain_outcome SECONDS ARGUMENT...: builds a program of one file, and runs it. Prints "rejected",
# or the status and then the output.
plain_outcome() {
    local status=0
    if ! plain_cc -o plain "${@:2}" 2>/dev/null; then
        echo rejected
        return
    fi
    # The limit is on processor time, so that a busy machine gives the same answer.
    (ulimit -t "$1" && run_target ./plain) >plain.out 2>/dev/null || status=$?
    echo "$status"
    cat plain.out
}

# try_plain KEY SECONDS FILE: writes the plain_outcome of `arguments` to FILE, and sets `status`.
try_plain() {
    # shellcheck disable=SC2154 # set by the caller
    cached "$1" plain_outcome "$2" "${arguments[@]}" >"$3"
    read -r status <"$3"
}

# expect_outcome FILE: it equals `expected`, but for stack addresses, which differ from run to run.
expect_outcome() {
    sed -i -E 's/0x7f[0-9a-f]{10}/ADDRESS/g' expected "$1"
    expect_same expected "$1"
}

# expect_as_plain OPTION ARGUMENT...: built through `fxcc OPTION`, in a folder named as the option
# without its dashes, the program has the outcome that is in the file `expected`.
expect_as_plain() {
    local folder=${1//-/}
    mkdir "$folder"
    fx_cc "$1" -o "$folder/program" "${@:2}"
    run run_target "$folder/program"
    cat stderr >&2
    # shellcheck disable=SC2154 # set by run
    cat <(echo "$status") stdout >"$folder/outcome"
    expect_outcome "$folder/outcome"
}

# write_counts FOLDER: reports on the folder's data, with names relative to it, in FOLDER.lcov and
# FOLDER.json.
write_counts() {
    cov-report "$1" --root "$1" --lcov "$1.lcov" --json "$1.json" >/dev/null
}

# skipped_functions FOLDER: after write_counts, prints each function that was not instrumented.
skipped_functions() {
    jq -r '.notes[] | select(.kind == "skipped") | "\(.file):\(.line): \(.message)"' "$1.json"
}

# expect_oracle_counts ARGUMENT...: the program behaves as in `expected` under -coverage, and its
# counts equal those of the oracle, which has a counter for each statement.
expect_oracle_counts() {
    expect_as_plain -coverage "$@"
    expect_as_plain -coverage-plain "$@"
    write_counts coverage
    write_counts coverageplain
    expect_same coverageplain.lcov coverage.lcov
}

# shellcheck shell=bash
# What the tests of the wrapper share.

# Writes main.c, which calls twice() in lib.c through lib.h. Line 4 of lib.c runs once.
write_program() {
    echo 'int twice(int n);' >lib.h
    printf '#include "lib.h"\nint twice(int n)\n{\n    return 2 * n;\n}\n' >lib.c
    printf '#include "lib.h"\nint main(void)\n{\n    return twice(0);\n}\n' >main.c
}

# expect_counted PROGRAM: runs that program, and checks that lib.c's line counted once.
expect_counted() {
    "./$1"
    expect_count 1 lib.c 4 "$1.fxcov"
    rm "$1.fxcov"
}

# expect_as_plain ARGUMENT...: with -coverage, fxcc says what the compiler says, and ends as it does.
expect_as_plain() {
    run plain_cc "$@"
    # shellcheck disable=SC2154 # `run` sets it
    local plain_status=$status
    mv stderr plain.stderr
    expect_status "$plain_status" fx_cc -coverage "$@"
    sed -i -E 's|/cc[[:alnum:]]{6}\.s:|/TEMPORARY.s:|' plain.stderr stderr
    expect_same plain.stderr stderr
}

# Copies fxcc to ./bin, beside a rewriter that is the shell script on standard input.
use_rewriter() {
    mkdir bin
    cp "$(command -v fxcc)" bin/
    { echo '#!/bin/sh' && cat; } >bin/fxcc-rewrite
    chmod +x bin/fxcc-rewrite
    PATH=$PWD/bin:$PATH
}

# GCC's torture programs: each checks itself, and ends with status 0 if it was compiled right.

source "$SOURCE_ROOT/test/lib/outside.sh"

torture_programs() {
    require_source torture
    basename -s .c "$TEST_CACHE"/src/torture/*.c
}

# prepare_torture NAME: sets the array `arguments` to what compiles the program, and writes the
# plain build's outcome to `expected`. Skips the case if the plain build does not pass.
prepare_torture() {
    local source=$TEST_CACHE/src/torture/$1.c
    # Options that the program asks for on every target, and clang's leave for C of the 1990s.
    local asked='s/.*\{ *dg-(additional-)?options *\{? *"([^"]*)" *\}? *\}.*/\2/p'
    read -ra arguments <<<"$(sed -nE "$asked" "$source" | tr '\n' ' ')"
    arguments+=(-w -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion
        -Wno-incompatible-function-pointer-types -Wno-return-mismatch "$source" -lm)
    try_plain torture 10 expected
    # Some were written when `f()` left its parameters open.
    if [[ $status == rejected && $TEST_TOOLCHAIN == gcc ]]; then
        arguments=(-std=gnu17 "${arguments[@]}")
        try_plain torture 10 expected
    fi
    [[ $status != rejected ]] || skip Diagnostic "$TEST_TOOLCHAIN rejects the plain build"
    ((status == 0)) || skip Legacy "the plain build fails with $TEST_TOOLCHAIN"
}

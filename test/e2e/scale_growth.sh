# Programs that are large in one way: fxcc's work must grow no faster than they do. Work is measured
# in bytes and instructions, which do not depend on the machine.

# shellcheck source=test/lib/scale.sh
source "$SOURCE_ROOT/test/lib/scale.sh"

# rewrite SHAPE COUNT [WRAPPER...]: rewrites a program in every mode at once, to out.i.
rewrite() {
    scale_program "$1" "$2" | gcc -E -dD -xc - -o in.i
    expect_status 0 "${@:3}" fxcc-rewrite --coverage --mcdc --sanitize=undefined --output=out.i \
        in.i --
    expect_empty stderr
}

# expect_linear MEASURE SHAPE COUNT: four times the count adds at most five times the work.
# MEASURE prints the work for a shape and a count.
expect_linear() {
    local none small large
    none=$("$1" "$2" 1)
    small=$("$1" "$2" "$3")
    large=$("$1" "$2" $((4 * $3)))
    ((large - none <= 5 * (small - none))) ||
        fail "$1 of $2 are superlinear: $none at 1, $small at $3, $large at $((4 * $3))"
}

output_bytes() {
    rewrite "$1" "$2"
    wc -c <out.i
}

instructions() {
    rewrite "$1" "$2" valgrind --quiet --tool=callgrind --callgrind-out-file=profile "${@:3}"
    sed -n 's/^summary: //p' profile
}

test_output_is_linear() {
    local shape
    for shape in $(scale_shapes); do
        expect_linear output_bytes "$shape" 200
    done
}

# libclang looks a name up through every open scope, so nested statements are left out.
shapes_to_count() {
    echo statements terms cases and_ors backward_gotos macro_line nested_conditions nested_nots
}

# profile: full
# tools: valgrind
# each: shapes_to_count
test_instructions_are_linear() {
    expect_linear instructions "$1" 250
}

coverage_instructions() {
    instructions "$1" "$2" --toggle-collect=fx_coverage_instrument
}

nested_statements() {
    echo nested_statement_expressions nested_switches
}

# profile: full
# tools: valgrind
# each: nested_statements
test_coverage_of_nests_is_linear() {
    expect_linear coverage_instructions "$1" 500
}

# expect_instrumented SHAPE COUNT OPTION...: a warning would say that something was left as it was.
expect_instrumented() {
    scale_program "$1" "$2" >large.c
    expect_status 0 fx_cc "${@:3}" -w -c large.c
    expect_empty stderr
    expect_matches large.o '__fx(cov|san)_'
}

# toolchains: clang
test_nesting_that_clang_just_accepts() {
    expect_instrumented nested_subscripts 250 --sanitize=undefined
    expect_instrumented nested_sums 290 -coverage --sanitize=undefined -fbracket-depth=300
}

modes() {
    echo -coverage -coverage-mcdc --sanitize=undefined
}

# profile: full
# timeout: 900
# each: modes
test_very_large_functions() {
    expect_instrumented increments 100000 "$1"
    expect_instrumented terms 10000 "$1"
    expect_instrumented cases 10000 "$1"
    expect_instrumented nested_ifs 1000 "$1"
    expect_instrumented nested_sums 1000 "$1"
}

# <fxsan.h>: catching faults, the handler, and what the rewriter refuses.

data=$SOURCE_ROOT/test/data/sanitize

# build NAME ARGUMENT...: builds one of the data programs as ./app.
build() {
    fx_cc --sanitize=undefined -o "app$TEST_EXE" "$data/$1.c" "${@:2}"
}

# expect_output <<EOF: ./app succeeds, with just this output.
expect_output() {
    expect_status 0 run_target "./app$TEST_EXE" "$@" </dev/null
    tr -d '\r' <stdout >output
    expect_text output
    expect_empty stderr
}

# expect_refusal TEXT <<EOF: this body of a function is an error that holds TEXT.
expect_refusal() {
    printf '#include <fxsan.h>\nint f(int n)\n{\n%s\nreturn n;\n}\n' "$(cat)" >app.c
    expect_status 1 fx_cc --sanitize=undefined -c app.c
    expect_contains stderr "$1"
    [[ ! -e app.o ]] || fail "an object was left"
}

# toolchains: gcc clang
# levels: O0 O2
test_demo() {
    build demo
    expect_output <<EOF
caught: RangeError
caught: Integer Overflow
EOF
}

# toolchains: gcc clang
# levels: O2
# options: none -coverage-mcdc
test_nesting_leaving_and_locals() {
    build catching
    expect_output <<<"done"
}

# profile: integration
# toolchains: gcc clang tcc musl mingw
# levels: O0 O3
test_nesting_leaving_and_locals_elsewhere() {
    build catching
    expect_output <<<"done"
}

# levels: O2
test_each_thread_catches_its_own() {
    build threads -pthread
    expect_output <<<8000
}

# profile: integration
# toolchains: gcc clang mingw
# levels: O2
test_across_a_loaded_library() {
    build host
    fx_cc --sanitize=undefined -shared -fPIC -Wl,--gc-sections -o plugin.dll "$data/plugin.c"
    expect_output ./plugin.dll <<EOF
plugin caught: 1
host caught: 2 / 0 divides by zero
unloaded
EOF
    FXSAN_OPTIONS="continue" expect_status 1 run_target "./app$TEST_EXE" ./plugin.dll uncaught
    expect_contains stdout "handled: 3 / 0 divides by zero"
    expect_contains stdout "unloaded"
    expect_empty stderr
}

test_handler_replaces_the_report_and_then_aborts() {
    build host
    fx_cc --sanitize=undefined -shared -fPIC -o plugin.so "$data/plugin.c"
    expect_status 134 ./app ./plugin.so uncaught
    expect_equal "handled: 3 / 0 divides by zero" "$(tail -n 1 stdout)"
    expect_lacks stderr "runtime error"
}

test_rethrow_without_a_catcher_reports_the_first_place() {
    cat >app.c <<'EOF'
#include <fxsan.h>
int main(int argc, char **argv)
{
    FX_TRY { return 1 / (argc - 1); } FX_CATCH(fault) { FX_RETHROW(fault); }
}
EOF
    fx_cc --sanitize=undefined -o app app.c
    expect_status 134 ./app
    expect_contains stderr "app.c:4:23: runtime error: Division By Zero: 1 / 0"
}

# toolchains: gcc clang
# levels: O0 O2
test_header_needs_no_sanitizer() {
    cat >app.c <<'EOF'
#include <fxsan.h>
static void handle(const fxsan_fault *fault) { (void)fault; }
int main(void)
{
    fxsan_set_handler(handle);
    FX_TRY { return 7; } FX_CATCH(fault) { FX_RETHROW(fault); }
}
EOF
    local strict=(-std=c99 -pedantic -Wall -Wextra -Wshadow -Werror)
    plain_cc "${strict[@]}" -I "$(fxcc --print-include-dir)" -o app app.c
    expect_status 7 ./app
    expect_status 0 fx_cc --sanitize=undefined "${strict[@]}" -o app app.c
    expect_empty stderr
    expect_status 7 ./app
}

# toolchains: gcc clang
# levels: O2
test_coverage_counts_caught_faults() {
    cat >app.c <<'EOF'
#include <fxsan.h>
static int share(int n)
{
    int whole = 12 / n;
    return whole;
}
int main(void)
{
    int sum = 0;
    for (int i = -1; i < 9; i++) {
        FX_TRY {
            sum += share(i % 2);
            sum++;
        } FX_CATCH(fault) {
            if (i == 4)
                break;
        }
        sum++;
    }
    return sum != 20;
}
EOF
    fx_cc --sanitize=undefined -coverage -o app app.c
    expect_status 0 ./app
    cov-report --lcov - | sed -n 's/^DA:\([0-9]*,[0-9]*\).*/\1/p' | paste -sd ' ' >counts
    expect_text counts <<<"2,6 4,6 5,3 7,1 9,1 10,6 11,6 12,6 13,3 15,3 16,1 18,5 20,1"
}

test_refuses_a_jump_inside() {
    expect_refusal "app.c:4:13: error: this jumps into FX_TRY" <<'EOF'
if (n) goto inside;
FX_TRY { inside: n++; } FX_CATCH(fault) { }
EOF
}

test_refuses_a_catch_that_binds_elsewhere() {
    expect_refusal "app.c:4:1: error: this FX_TRY is not followed by its FX_CATCH" <<'EOF'
FX_TRY if (n) n++; FX_CATCH(fault) { }
EOF
}

test_refuses_a_variable_in_a_named_register() {
    [[ $(uname -m) == x86_64 ]] || skip Unsupported "it names an x86-64 register"
    expect_refusal "'tied' is tied to a register" <<'EOF'
register int tied __asm__("r12") = n;
FX_TRY { tied++; } FX_CATCH(fault) { n = tied; }
EOF
}

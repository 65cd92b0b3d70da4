# fxcc takes every form of command line that the compiler does.

# shellcheck source=test/lib/driver.sh
source "$SOURCE_ROOT/test/lib/driver.sh"

# toolchains: gcc clang
test_without_options_the_bytes_are_the_compilers() {
    write_program
    # A program may well hold the runtime's names as text.
    echo 'const char *name = "__fxcov_thread";' >>lib.c
    for cc in plain_cc fx_cc; do
        $cc -g -c lib.c
        $cc -g -o "$cc.app" main.c lib.o
        mv lib.o "$cc.o"
    done
    expect_same plain_cc.o fx_cc.o
    expect_same plain_cc.app fx_cc.app
}

# toolchains: gcc clang
test_several_sources_and_default_outputs() {
    write_program
    mkdir out
    cd out || return
    fx_cc -c ../main.c -coverage ../lib.c
    fx_cc -coverage -S ../lib.c
    fx_cc main.o lib.s
    expect_counted a.out
    expect_equal 'a.out lib.o lib.s main.o' "$(echo *)"
}

# toolchains: gcc clang
test_languages_stdin_and_assembly() {
    write_program
    mv main.c main.txt
    printf '.section .note.GNU-stack,"",%%progbits\n' >empty.S
    expect_status 0 fx_cc -coverage -Werror -o app -x c main.txt -x none empty.S -xc - <lib.c
    expect_empty stderr
    ./app
    expect_count 1 main.txt 4
    cov-report --lcov - >report
    expect_contains report 'FNDA:1,twice'
}

test_preprocessed_source() {
    write_program
    plain_cc -E lib.c -o lib.i
    fx_cc -coverage -o app main.c lib.i
    expect_counted app
}

test_response_files() {
    write_program
    mv lib.c 'a lib.c'
    printf '%s\r\n' '-coverage "a lib.c"' @inner >outer
    echo "main.c -o 'the app'" >inner
    fx_cc @outer
    './the app'
    expect_count 1 'a lib.c' 4
    echo @loop >loop
    expect_status 1 fx_cc @loop
    expect_contains stderr 'loop: response files nest'
}

test_command_longer_than_the_system_allows() {
    # With a small stack, the system takes 128 KiB of arguments.
    seq -f '-fno-builtin-%0100.0f' 1400 >flags
    cat >compiler <<'END'
#!/bin/sh
echo "$#" >count
cat "${1#@}" >words
END
    chmod +x compiler
    (ulimit -s 512 && fxcc -no-coverage ./compiler @<(cat flags) -c lib.c)
    expect_text count <<<1
    expect_equal 1402 "$(wc -l <words)"
}

# toolchains: gcc clang
test_dependency_files_are_the_compilers() {
    write_program
    echo '#include <stddef.h>' >>lib.h
    local forms=('-c -MD' '-c -MMD -MP -o sub/a$.o' '-c -MD -MF deps -MT one -MQ two$'
        '-c -Wp,-MD,deps -o sub/x.o' '-S -MMD' '-MMD -shared -o sub/x.so' '-MMD -shared')
    for form in "${forms[@]}"; do
        for cc in plain_cc 'fx_cc -coverage'; do
            rm -rf work && mkdir -p work/sub
            # shellcheck disable=SC2086 # lists of words
            (cd work && $cc $form ../lib.c && find . -type f | sort &&
                find . -name '*.d' -exec cat {} + -o -name deps -exec cat {} +) >"${cc% *}.txt"
        done
        expect_contains plain_cc.txt lib.h
        expect_same plain_cc.txt fx_cc.txt
    done
}

# toolchains: gcc clang
test_queries_pass_through() {
    write_program
    for query in --version -dumpmachine -print-search-dirs '-E lib.c' '-MM lib.c' '-E -dM -xc /dev/null'; do
        # shellcheck disable=SC2086 # a list of words
        expect_same <(plain_cc $query) <(fx_cc -coverage $query)
    done
    expect_as_plain -c lib.c main.c -o both.o
    expect_as_plain -c missing.c
    expect_as_plain lib.c -o
    expect_as_plain
}

test_null_device_survives_a_failure() {
    echo 'int f(void) { }' >bad.c
    ln -s /dev/null null
    expect_status 1 fx_cc -coverage -Werror=return-type -c bad.c -o null
    [[ -c null ]] || fail 'the output device was removed'
}

test_compiler_comes_from_the_line_then_the_environment() {
    cat >one <<'END'
#!/bin/sh
echo "$0 $*"
END
    chmod +x one && cp one two
    expect_equal './two -c a.c' "$(FXCC_CC=./two fxcc -c a.c)"
    expect_equal './one ./two -c a.c' "$(FXCC_CC=./two fxcc fxcc ./one -no-coverage ./two -c a.c)"
    FXCC_CC=./absent expect_status 1 fxcc -c a.c
    expect_contains stderr './absent: no such compiler'
}

test_never_runs_itself_for_ever() {
    write_program
    mkdir links scripts
    ln -s "$(command -v fxcc)" links/gcc
    PATH=$PWD/links:$PATH FXCC_FLAGS=-coverage gcc -o app main.c lib.c
    expect_counted app
    printf '#!/bin/sh\nexec fxcc "$@"\n' >scripts/cc
    chmod +x scripts/cc
    PATH=$PWD/scripts:$PATH expect_status 1 fxcc -c lib.c
    expect_contains stderr 'runs fxcc again'
}

test_leaves_no_temporary_files() {
    write_program
    mkdir tmp
    echo 'int broken(' >bad.c
    TMPDIR=$PWD/tmp fx_cc -coverage -o app main.c lib.c
    TMPDIR=$PWD/tmp expect_status 1 fx_cc -coverage -o app main.c bad.c
    expect_equal '' "$(ls -A tmp)"
    TMPDIR=$PWD/absent fx_cc -coverage -c lib.c
}

test_signal_reaches_the_children_and_cleans_up() {
    write_program
    mkdir tmp
    mkfifo started
    use_rewriter <<<'echo $$ >started; exec sleep 60'
    TMPDIR=$PWD/tmp fxcc -coverage gcc -c lib.c &
    local wrapper=$! rewriter
    rewriter=$(<started)
    kill -TERM "$wrapper"
    expect_status 143 wait "$wrapper"
    expect_status 1 kill -0 "$rewriter"
    expect_equal '' "$(compgen -G 'tmp/fxcc-*' || compgen -G lib.o || true)"
}

# toolchains: gcc clang
test_crash_of_the_rewriter_fails_the_gate_not_the_build() {
    write_program
    fx_cc -coverage -c main.c
    use_rewriter <<<'ulimit -c 0; kill -SEGV $$'
    expect_status 0 fx_cc -coverage -Wall -Werror -MMD -c lib.c
    expect_contains stderr 'fxcc: warning: lib.c is not instrumented: the rewriter crashed'
    expect_text lib.d <<<'lib.o: lib.c lib.h'
    fx_cc -o app main.o lib.o
    ./app
    expect_status 2 cov-report app --fail-under 100
    expect_matches stdout 'lib\.c.*the rewriter crashed'
}

test_missing_rewriter_is_an_error() {
    write_program
    use_rewriter </dev/null
    rm bin/fxcc-rewrite
    expect_status 1 fx_cc -coverage -c lib.c
    expect_contains stderr 'cannot run'
}

test_settings_of_line_environment_and_file() {
    write_program
    mkdir src && mv lib.c lib.h src
    printf 'Config All Coverage on\nConfig Debug Sanitize divcheck\n' >src/fxcc.config
    echo 'int half(int a, int b) { return a / b; }' >>src/lib.c
    # marks ARGUMENT...: the runtimes that the object asks for.
    marks() {
        fx_cc "$@" -c src/lib.c
        nm -u lib.o | { grep -o '__fx[a-z]*' || true; } | sort -u | xargs
    }
    expect_equal __fxcov "$(marks)"
    expect_equal '__fxcov __fxsan' "$(FXCC_CONFIG=Debug marks)"
    expect_equal __fxsan "$(FXCC_CONFIG=Debug FXCC_FLAGS=-no-coverage marks)"
    expect_equal __fxcov "$(FXCC_CONFIG=Debug FXCC_FLAGS=-no-coverage marks -coverage --sanitize=off)"
}

test_mistakes_in_settings_are_named() {
    write_program
    expect_status 1 fx_cc --sanitize=rangecheck -c lib.c
    expect_contains stderr overflowchecks
    expect_status 1 fx_cc -coverage-mdcd -c lib.c
    expect_contains stderr "'-coverage-mdcd' is not an option"
    printf '\nConfig Other Coverage yes\n' >fxcc.config
    expect_status 1 fx_cc -c lib.c
    expect_contains stderr 'fxcc.config:2: expected on, off or atomic'
}

test_commands() {
    write_program
    fxcc --help >help
    expect_contains help 'Examples:'
    fxcc --version >version
    expect_equal "$(cc --version | sed -n 1p)" "$(sed -n 1p version)"
    expect_matches version '^fxcc [0-9.]+$'
    echo '#include <fxsan.h>' >>main.c
    plain_cc -I "$(fxcc --print-include-dir)" -c main.c
    fx_cc -coverage -o app main.c lib.c
    ./app
    expect_same <(cov-report app) <(fxcc --cov-report app)
}

# profile: integration
test_doctor() {
    expect_status 0 fxcc --doctor gcc
    expect_equal 6 "$(grep -c ' ok$' stdout)"
    use_rewriter <<<'exit 3'
    expect_status 1 fxcc --doctor gcc
    expect_matches stdout '^-coverage +FAILED'
}

test_source_is_not_overwritten() {
    write_program
    cp lib.c copy.c
    expect_as_plain -c lib.c -o ./lib.c
    expect_as_plain main.c lib.c -o lib.c
    expect_same copy.c lib.c
}

# toolchains: gcc clang
test_inline_assembly_searches_the_include_path() {
    write_program
    mkdir data && echo text >data/blob
    echo '__asm__(".pushsection .rodata; .incbin \"blob\"; .popsection");' >>lib.c
    fx_cc -coverage -I data -o app main.c lib.c
    expect_counted app
}

test_dependencies_asked_for_by_the_environment() {
    write_program
    DEPENDENCIES_OUTPUT=plain.d plain_cc -Wall -c lib.c
    DEPENDENCIES_OUTPUT=ours.d fx_cc -coverage -Wall -c lib.c
    expect_same plain.d ours.d
}

test_probes_are_compiled_as_they_are() {
    echo 'int main(void) { return 0; }' >conftest.c
    plain_cc -o plain conftest.c -lm
    fx_cc -coverage --sanitize=undefined -reproducible -o conftest conftest.c -lm
    expect_same plain conftest
}

test_names_that_only_resemble_a_probe_are_measured() {
    local source
    for source in ztest1/a.c conftest.d/a.c conftest__x/a.c ffconf.src/a.c objs/autotests/a.c ./ztest1.c; do
        mkdir -p "${source%/*}"
        echo 'int main(void) { return 0; }' >"$source"
        fx_cc -coverage -c "$source" -o a.o
        expect_contains a.o __fxcov_
    done
}

# toolchains: gcc clang
test_odd_names_and_a_closed_standard_input() {
    write_program
    local folder=$'caf\303\251 a=b,c \351'
    mkdir "$folder" && mv lib.[ch] "$folder"
    TMPDIR=$PWD/$folder fx_cc -coverage -Wall -I "$folder" -o app main.c "$folder/lib.c" <&-
    expect_counted app
}

# fxrepro verify and manifest.
# tools: jq

# shellcheck source=test/lib/repro.sh
source "$SOURCE_ROOT/test/lib/repro.sh"

test_verify_passes_and_leaves_no_trace() {
    mkdir tree tmp
    cp "$repro_data/library.c" tree
    (cd tree && TMPDIR=$PWD/../tmp fxrepro verify --json --output library.o -- \
        sh -c 'echo chatter; gcc -c library.c') >result
    expect_equal true "$(jq .reproducible result)"
    expect_equal tree/library.c "$(find tree tmp -mindepth 1)"
    (cd tree && gcc -c library.c)
    expect_equal "$(sha256sum <tree/library.o)" "$(jq -r '.files[0].sha256[1]' result)  -"
}

# tools: make
test_verify_does_not_trust_old_products() {
    cp "$repro_data/library.c" .
    printf 'library.a: library.o\n\tar rcD $@ $^\n' >Makefile
    make CFLAGS=-g
    expect_causes build-path verify --output library.a -- make CFLAGS=-g
    expect_status 1 fxrepro verify --output library.a -- true
    expect_contains stderr 'the build did not make it'
}

test_verify_finds_what_the_build_depends_on() {
    echo text >input
    # shellcheck disable=SC2016 # the build expands these
    expect_status 2 fxrepro verify --json -o out -- sh -c \
        '(pwd | wc -c; date +%z; echo $LC_ALL; umask; stat -c %Y input; echo ${#TMPDIR}) >out'
    expect_equal 'build folder,time zone,locale,umask,file times,temporary folder' \
        "$(jq -r '.depends_on | join(",")' stdout)"
    expect_status 2 fxrepro verify -o out -- sh -c 'umask >out'
    expect_equal 'The build depends on: umask' "$(grep depends stdout)"
}

test_verify_lets_time_pass() {
    expect_status 2 fxrepro verify -o out -- sh -c 'date +%s >out'
    expect_contains stdout 'depends on: the time'
}

test_verify_errors() {
    expect_status 1 fxrepro verify --output out -- false
    expect_contains stderr 'build 1 (false) failed'
    expect_status 1 fxrepro verify --output out -- no-such-program
    expect_status 1 fxrepro verify --output ../out -- true
    expect_status 1 fxrepro verify -- true

    mkdir tree outside
    echo precious >outside/out
    ln -s ../outside tree/link
    (cd tree && expect_status 1 fxrepro verify --output link/out -- true)
    expect_text outside/out <<<precious
}

test_manifest_is_that_of_sha256sum() {
    gcc -c "$repro_data/library.c"
    local names=(library.o 'a space' 'back\slash' $'new\nline' $'latin\xe9' ' *odd')
    touch "${names[@]:1}"
    sha256sum "${names[@]}" >expected
    fxrepro manifest "${names[@]}" | expect_text expected
    CFLAGS=-O2 SECRET=hidden fxrepro manifest --compiler gcc --output SUMS "${names[@]}"
    expect_same expected SUMS
    expect_equal "-O2 $(gcc --version | head -n 1)" \
        "$(jq -r '.flags + " " + .compiler.version' SUMS.buildinfo.json)"
    expect_contains SUMS.buildinfo.json 'GCC: ('
    expect_lacks SUMS.buildinfo.json hidden

    expect_status 0 fxrepro manifest --check SUMS
    echo more >>'a space'
    rm library.o
    expect_status 2 fxrepro manifest --check SUMS
    expect_contains stdout 'a space: FAILED'
    expect_contains stdout 'library.o: FAILED (missing)'
}

test_manifest_reads_lists_as_they_are_saved() {
    echo text >FILE
    sha256sum --tag FILE >tagged
    sha256sum --binary FILE | tr a-f A-F >upper
    (printf '\xef\xbb\xbf\n' && sha256sum FILE) | sed 's/$/\r/' >notepad
    sha256sum FILE | iconv -t UTF-16 >powershell
    expect_status 0 fxrepro manifest --check upper notepad - <tagged
    expect_equal 3 "$(grep -c 'FILE: OK' stdout)"
    expect_status 1 fxrepro manifest --check powershell
    expect_contains stderr 'save it as UTF-8'

    echo 'not a list' >bad
    expect_status 1 fxrepro manifest --check bad
    expect_contains stderr bad:1:
    touch empty
    expect_status 1 fxrepro manifest --check empty
    expect_status 1 fxrepro manifest --output FILE FILE
    expect_text FILE <<<text
}

# Where the coverage runtime writes, and what it does when it cannot.

# shellcheck source=test/lib/runtime.sh
source "$SOURCE_ROOT/test/lib/runtime.sh"

# expect_unharmed CAUSE COMMAND...: the program runs to its end, and says once why it has no data.
expect_unharmed() {
    expect_status 0 "${@:2}" each=10 laps=1 threads=2 context=a children=1
    expect_equal 1 "$(wc -l <stderr)" 'lines on stderr'
    expect_matches stderr "^fxcov: cannot write coverage data to .*\.fxcov: $1; set FXCOV_DIR"
}

test_beside_the_real_program() {
    build_steps
    mkdir 'dé jà'
    mv app 'dé jà/my app'
    ln -s 'dé jà/my app' link
    ./link chdir=/ each=1 threads=2
    expect_laps 2 'dé jà/my app.fxcov'
}

test_interpreter_of_a_script() {
    echo 'void work(long); int main(void) { work(3); return 0; }' >main.c
    fx_cc -coverage -o app main.c "$data/work.c"
    printf '#!%s/app\n%80s\n' "$PWD" '' >script
    chmod +x script
    ./script
    expect_laps 3 app.fxcov
}

test_run_by_the_dynamic_linker() {
    build_steps
    "$(readelf -l app | sed -n 's/.*interpreter: \(.*\)]/\1/p')" ./app laps=3
    expect_laps 3 app.fxcov
}

test_folder_is_made_and_keeps_each_build() {
    build_steps
    FXCOV_DIR=out/new ./app chdir=/ each=1 threads=2
    echo 'int more(void) { return 1; }' >more.c
    build_steps more.c
    FXCOV_DIR=out/new ./app laps=3
    expect_equal 2 "$(find out/new -regextype egrep -regex '.*/app\.[0-9a-f]{16}\.fxcov' | wc -l)"
    [[ ! -e app.fxcov ]] || fail 'app.fxcov was written as well'
    expect_laps 5 out
}

test_new_build_replaces_the_file_once() {
    build_steps
    ./app laps=1000
    echo 'int more(void) { return 1; }' >more.c
    build_steps more.c
    at_once 8 ./app laps=1
    expect_laps 8 app.fxcov
}

test_old_build_still_running_leaves_the_new_file_alone() {
    echo 'int more(void) { return 1; }' >more.c
    build_steps more.c
    mv app new
    build_steps
    ./app each=10 laps=1 system='mv new app && ./app laps=7' threads=2 children=1
    expect_laps 7 app.fxcov
}

test_damaged_file_is_replaced() {
    build_steps
    local size
    for size in 0 5 100 4200; do
        ./app laps=100
        truncate -s "$size" app.fxcov
        ./app laps=2
        expect_laps 2 app.fxcov
    done
}

test_unwritable_folder() {
    build_steps
    touch file
    expect_unharmed 'not a folder' env FXCOV_DIR=file/out ./app
}

test_full_disk() {
    build_steps
    ln -s /dev/full app.fxcov
    expect_unharmed 'no space left on device' ./app
}

test_file_size_limit() {
    build_steps
    expect_unharmed 'file size limit exceeded' prlimit --fsize=1000 ./app
    ./app laps=2
    expect_laps 2
}

test_closed_pipe_for_the_message() {
    build_steps
    mkfifo pipe
    exec 3<>pipe
    exec 4>pipe 3<&-
    FXCOV_DIR=/dev/null/out ./app laps=1 2>&4
}

test_sharing_is_reported() {
    build_steps
    ./app no-files short-threads=3
    expect_laps 3
    run cov-report
    expect_contains stdout 'had to share counters'
}

test_atomic_counters_are_safe_to_share() {
    build_steps -coverage-atomic
    ./app each=100000 no-files children=2
    expect_laps 900000
    run cov-report
    expect_empty stderr
}

features() {
    echo mappings locks
}

# each: features
test_file_system_without() {
    build_steps
    plain_cc -o refuse "$data/refuse.c"
    run ./refuse "$1" /bin/true
    # shellcheck disable=SC2154 # `run` sets it
    ((status == 0)) || skip Unsupported 'system calls cannot be filtered here'
    ./refuse "$1" ./app laps=100 kill || true
    ./refuse "$1" ./app each=10 laps=1 context=a threads=2
    expect_laps 21
    expect_laps 20 --context a
}

# profile: integration
# tools: setpriv
test_set_uid_ignores_the_environment() {
    ((EUID == 0)) || skip Unsupported 'only root can make a set-uid program for another user'
    build_steps
    chmod u+s app
    chmod 755 .
    FXCOV_DIR=out FXCOV_CONTEXT=secret setpriv --reuid=65534 ./app laps=3
    [[ ! -e out ]] || fail 'FXCOV_DIR was used'
    expect_lacks app.fxcov secret
    expect_laps 3 app.fxcov
}

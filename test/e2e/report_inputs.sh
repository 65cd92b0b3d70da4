# How cov-report finds and merges its inputs, and what it does with stale and damaged ones.
# tools: jq

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

test_a_file_counts_once_and_so_does_a_copy() {
    run_sample
    ln -s app.fxcov soft.fxcov
    ln app.fxcov hard.fxcov
    expect_count 1 main.c 4 . app ./app.fxcov --merge "$PWD/app.fxcov" soft.fxcov hard.fxcov
    cp app.fxcov copy.fxcov
    expect_count 1 main.c 4
    ./app
    expect_count 2 main.c 4
}

test_copies_that_ran_on_add_what_they_gained() {
    build_sample
    FXCOV_CONTEXT=build ./app
    local shard
    for shard in one two; do
        mkdir $shard
        cp app app.fxcov $shard
        FXCOV_CONTEXT=suite $shard/app
    done
    FXCOV_CONTEXT=suite two/app
    expect_count 4 main.c 4 one two
    expect_count 1 main.c 4 --context build
    expect_count 3 main.c 4 --context suite
}

test_a_file_put_back_from_a_backup_loses_nothing() {
    run_sample
    cp app.fxcov backup
    ./app 5
    cp app.fxcov first.fxcov
    cp backup app.fxcov
    ./app 4
    expect_count 1 shape.c 9
    expect_count 3 shape.c 14
}

test_a_folder_shows_what_never_ran() {
    run_sample
    expect_equal 'src/lib/shape.c src/lib/shape.h src/main.c' "$(names app)"
    mkdir .libs
    ar rc .libs/libunused.a unused.o
    rm unused.o
    expect_count 0 unused.c 1
}

# tools: clang-22
test_compilers_and_paths_to_one_header_merge() {
    run_sample
    ln -s src/lib linked
    fxcc -coverage clang-22 -O2 -o other src/lib/../main.c linked/shape.c
    ./other 4
    expect_equal 'src/lib/shape.c src/lib/shape.h src/main.c src/unused.c' "$(names)"
    expect_count 3 shape.h 5
    expect_status 0 cov-report app other
    expect_contains stdout 'Branches: 3/7'
}

test_shards_from_other_checkouts_add_up() {
    local shard
    for shard in 3 4; do
        mkdir "runner$shard"
        (cd "runner$shard" && build_sample && ./app $shard && cov-report --save "../$shard.fxcov")
    done
    mv runner3/src .
    rm -r runner3 runner4
    expect_status 0 cov-report 4.fxcov --merge 3.fxcov --save both.fxcov
    expect_empty stderr
    expect_matches stdout '^src/lib/shape.c +4/8 '
    expect_contains stdout 'TOTAL: 10/17'
    expect_count 2 main.c 4 both.fxcov
}

test_a_saved_file_does_not_double_its_own_inputs() {
    run_sample
    cov-report --save all.fxcov
    expect_count 1 main.c 4
    ./app
    expect_count 2 main.c 4
    cov-report all.fxcov app --save all.fxcov
    expect_count 2 main.c 4 all.fxcov
    rm app.fxcov
    ./app
    expect_count 3 main.c 4
    cov-report --save both.fxcov
    expect_count 3 main.c 4
    cov-report --save all.fxcov app
    expect_count 1 main.c 4 all.fxcov
}

test_saved_contexts_add_up_and_count_once() {
    build_sample
    FXCOV_CONTEXT=a ./app
    FXCOV_CONTEXT=b ./app
    cov-report --context a --save a.fxcov
    cov-report --context b --save b.fxcov
    expect_count 2 main.c 4 a.fxcov b.fxcov
    expect_count 2 main.c 4
}

test_roots_and_path_maps() {
    mkdir old
    (cd old && run_sample)
    expect_equal 'lib/shape.c lib/shape.h main.c' "$(names old/app --root old/src)"
    git init -q old
    expect_equal src/main.c "$(cd old/src/lib && names ../../app --include main.c)"
    cp -r old/src new
    expect_equal new/main.c "$(names old/app --include main.c --path-map "$(pwd -P)/old/src=new")"
}

test_a_reproducible_build_finds_its_sources() {
    mkdir project
    cp -r "$report_data/sample/." project
    (cd project && fx_cc -coverage -reproducible -o app src/main.c src/lib/shape.c && ./app)
    expect_equal project/src/main.c "$(names --include main.c)"
}

test_data_in_fxcov_dir() {
    build_sample
    mkdir other data
    echo 'int main(void) { return 0; }' >other/app.c
    fx_cc -coverage -o other/app other/app.c
    export FXCOV_DIR=$PWD/data
    ./app
    other/app
    expect_equal other/app.c "$(names other/app)"
    expect_count 1 main.c 4 app
    (cd src && expect_count 1 main.c 4)
}

test_a_changed_source_never_gets_old_counts() {
    run_sample
    sed -i '1i /* a new line */' src/lib/shape.c
    write_every_format . 2>warnings
    expect_matches warnings 'src/lib/shape.c: changed since app.fxcov.*rerun app'
    expect_lacks report.info SF:src/lib/shape.c
    expect_equal 6/9 "$(total lines)"
    expect_contains html/index.html 'src/lib/shape.c: changed since'
    expect_status 1 cov-report --fail-under 50
    expect_contains stderr 'cannot be judged while src/lib/shape.c is left out'

    fx_cc -coverage -o new src/main.c src/lib/shape.c
    expect_count 0 shape.c 4
    ./new
    rm app.fxcov
    expect_status 0 cov-report --fail-under 50
    expect_empty stderr
    expect_contains stdout 'TOTAL: 9/17'
}

test_wholly_stale_data_is_no_data() {
    echo 'int main(void) { return 0; }' >app.c
    fx_cc -coverage -o app app.c
    ./app
    echo >>app.c
    fx_cc -coverage -o app app.c
    expect_status 1 cov-report
    expect_contains stderr 'app.c: changed since'
}

test_saving_a_source_another_way_changes_nothing() {
    run_sample
    cov-report --lcov before.info
    sed -i $'1s/^/\xef\xbb\xbf/; s/$/\r/' src/main.c
    expect_status 0 cov-report --lcov -
    expect_same before.info stdout
}

test_data_reports_without_its_sources() {
    run_sample
    rm -r src
    expect_status 0 cov-report app.fxcov --text --html html
    expect_contains stdout 'TOTAL: 9/15'
    expect_contains stderr 'src/lib/shape.c: source not found (nor 2 more)'
}

test_the_object_of_a_deleted_source_does_not_count() {
    run_sample
    rm src/unused.c
    expect_status 0 cov-report --fail-under 60
    expect_contains stdout 'TOTAL: 9/15'
    expect_matches stderr 'src/unused.c: left out.* unused.o'
    rm src/main.c
    expect_count 1 main.c 4
}

test_damage_is_named() {
    run_sample
    mkdir bad
    head -c 100 app.fxcov >bad/short.fxcov
    : >bad/empty.fxcov
    echo 'some text' >bad/text.fxcov
    { head -c 90 app.fxcov && echo wrong && tail -c +97 app.fxcov; } >bad/altered.fxcov
    local file
    for file in bad/*; do
        expect_status 1 cov-report app "$file" --lcov out.info
        expect_contains stderr "$file: damaged"
    done
    [[ ! -e out.info ]] || fail "a report was written"
    expect_status 1 cov-report --keep-going
    expect_contains stdout 'TOTAL: 9/17'
    expect_equal 4 "$(grep -c 'left out: damaged' stderr)"
}

test_version_1_files_open_for_ever() {
    cp "$report_data/access.c" .
    local file
    for file in little-endian big-endian saved; do
        cov-report "$report_data/version-1/$file.fxcov" --json - | jq -c '.tests, (.files[] |
            .name, [.lines[] | [.line, .count, .tests]], [.branches[].count],
            [.decisions[].conditions[] | [.true, .false, .covered]])' >facts
        expect_text facts <<'END'
["admin","guest"]
"access.c"
[[3,3,[0,1]],[5,3,[0,1]],[7,2,[0,1]],[8,1,[1]],[12,2,[0,1]],[14,5,[0,1]],[15,3,[0,1]],[16,2,[0,1]]]
[2,1,3,2]
[[1,2,true],[1,1,true],[1,0,false]]
END
    done
}

# tools: /usr/bin/time
test_memory_does_not_follow_the_number_of_files() {
    skip_under_asan
    { echo 'int main(int n, char **v) {' && seq 5000 | sed 's/.*/if (n == &) v++;/' && echo '}'; } >app.c
    fx_cc -coverage -o app app.c
    mkdir runs
    local run
    for run in {1..500}; do FXCOV_DIR=runs/$run ./app; done
    ./app
    /usr/bin/time -o one -f %M cov-report app.fxcov --lcov /dev/null
    /usr/bin/time -o many -f %M cov-report runs --lcov many.info
    expect_contains many.info FNDA:500,main
    (($(<many) < $(<one) + 2000)) || fail "$(<one) KB for one file, and $(<many) KB for 500"
}

# Each unit's map repeats the header, and takes over 500 KB when unpacked.
# tools: /usr/bin/time
# profile: integration
test_memory_does_not_follow_a_header_into_every_unit() {
    skip_under_asan
    { echo 'static inline int f(int n) {' && seq 4000 | sed 's/.*/if (n == &) n++;/' &&
        echo 'return n; }'; } >shared.h
    echo 'int main(void) { return 0; }' >app.c
    local unit count
    for unit in {1..60}; do echo '#include "shared.h"' >"$unit.c"; done
    fx_cc -coverage -c ./*.c
    for count in 30 60; do
        # shellcheck disable=SC2046 # a list of words
        fx_cc -o "app$count" app.o $(seq -f %g.o $count)
        "./app$count"
        /usr/bin/time -o "kb$count" -f %M cov-report "app$count" >table
        expect_contains table 'TOTAL: 1/4003'
    done
    (($(<kb60) < $(<kb30) + 30 * 250)) || fail "$(<kb30) KB for 30 units, and $(<kb60) KB for 60"
}

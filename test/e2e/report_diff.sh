# Coverage of changed lines, and the tests that a change touches.
# tools: git jq

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

# Commits the sample, then changes a line that runs, a line that does not and a blank one.
run_changed_sample() {
    cp -r "$report_data/sample/." .
    commit_all
    sed -i 's/return 180;/return 90 + 90;/; s/sum += 180;/sum += 90 + 90;/; 12s|^|// note|' \
        src/lib/shape.c
    fx_cc -coverage -o app src/*.c src/lib/shape.c
    ./app
}

test_against_a_revision() {
    run_changed_sample
    git config diff.mnemonicPrefix true
    git config color.ui always
    cd src || return
    expect_status 0 cov-report ../app --diff HEAD --fail-under-diff 50
    expect_matches stdout '^src/lib/shape.c +1/2 +50.00% +14$'
    expect_contains stdout 'Diff: 1/2 changed lines covered (50.00%)'
    expect_status 2 cov-report ../app --diff HEAD --fail-under-diff 51
    expect_contains stderr '1 more changed line needed'
    expect_status 1 cov-report ../app --diff no-such-branch
    expect_contains stderr '--diff no-such-branch: git says'
}

test_only_this_branch_s_changes_count() {
    run_changed_sample
    git checkout -qb topic
    commit_all
    git checkout -q main
    sed -i 's/return 1;/return 2;/' src/main.c
    commit_all
    git checkout -q topic
    expect_status 0 cov-report --diff main
    expect_contains stdout 'Diff: 1/2'
    expect_status 0 cov-report --diff HEAD --fail-under-diff 100
    expect_contains stdout 'Diff: 0/0'
}

test_new_files_count_whole() {
    mkdir -p 'new dir'
    run_changed_sample
    echo 'int one(void) { return 1; }' | tee 'new dir/café.c' >'new dir/né "2".c'
    git add 'new dir/café.c'
    fx_cc -coverage -c 'new dir'/*.c
    expect_status 0 cov-report --diff HEAD
    expect_contains stdout 'Diff: 1/4'
}

test_against_a_patch() {
    run_changed_sample
    git diff >git.patch
    sed 's/$/\r/' git.patch >windows.patch
    diff -ru "$report_data/sample/src" src >plain.patch || true
    rm -rf .git
    local patch
    for patch in git.patch windows.patch plain.patch -; do
        expect_status 0 cov-report --diff "$patch" <git.patch
        expect_contains stdout 'Diff: 1/2'
    done
    expect_status 1 cov-report --diff src/main.c
    expect_contains stderr 'not a unified diff'
}

test_a_diff_that_does_not_fit_is_refused() {
    run_changed_sample
    git diff -R >reversed.patch
    expect_status 1 cov-report --diff reversed.patch
    expect_contains stderr 'src/lib/shape.c:7 is not as the diff leaves it'
    git diff --relative=src >relative.patch
    expect_status 1 cov-report --diff relative.patch --fail-under-diff 100
    expect_contains stderr "none of the diff's files is here"
    expect_status 2 cov-report --diff relative.patch --fail-under-diff 100 --root src
    git diff | iconv -t UTF-16 >powershell.patch
    expect_status 1 cov-report --diff powershell.patch
    expect_contains stderr 'save it as UTF-8'

    commit_all
    expect_status 0 cov-report --diff HEAD~..HEAD
    expect_contains stdout 'Diff: 1/2'
    expect_status 1 cov-report --diff HEAD..HEAD~
}

# tools: diff-cover
# profile: integration
test_diff_cover_agrees() {
    run_changed_sample
    write_every_format --diff HEAD
    expect_equal 1/2 "$(total changed_lines)"
    expect_diff_cover_agrees HEAD
}

run_shape_tests() {
    fx_cc -coverage -o app src/main.c src/lib/shape.c
    FXCOV_CONTEXT=triangle ./app 3
    FXCOV_CONTEXT=square ./app 4
    FXCOV_CONTEXT=pentagon ./app 5
}

test_tests_for_a_change_before_and_after_it_is_built() {
    cp -r "$report_data/sample/." .
    commit_all
    run_shape_tests
    expect_status 0 cov-report --diff HEAD --tests
    expect_empty stdout

    sed -i '1i // two new\n// lines' src/lib/shape.c
    sed -i 's/twice(180)/360/; s/int sum = 0;/& sum++;/' src/lib/shape.c
    expect_equal 'pentagon square' "$(cov-report --diff HEAD --tests | xargs)"
    run_shape_tests
    expect_equal 'pentagon square' "$(cov-report --diff HEAD --tests | xargs)"

    git diff --relative=src | expect_status 1 cov-report --diff - --tests
    expect_contains stderr "none of the diff's files is here"

    echo '// neither side' >>src/lib/shape.c
    expect_status 1 cov-report --diff HEAD --tests
    expect_contains stderr 'shape.c: the data fits neither side'
}

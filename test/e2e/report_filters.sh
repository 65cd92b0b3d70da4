# The filters of cov-report, and exclusion markers in sources.
# tools: jq xmllint

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

test_globs() {
    run_sample
    expect_equal 'src/main.c src/unused.c' "$(names --include 'src/*.c')"
    expect_equal 'src/lib/shape.c src/main.c' "$(names --include '**/*.c' --exclude unused.c)"
    expect_equal 'src/lib/shape.h src/main.c' "$(names --include '*.h' --include "$(pwd -P)/*/m*")"
    expect_equal 'src/main.c src/unused.c' "$(names --exclude 'src/lib/**')"
}

test_the_filter_that_leaves_nothing_is_named() {
    run_sample
    expect_status 1 cov-report --include 'source/**' --exclude '*.h'
    expect_contains stderr "no source matches --include 'source/**'"
    expect_status 1 cov-report --include 'src/lib/**' --exclude main.c --exclude 'shape.*'
    expect_contains stderr "no source is left after --exclude 'shape.*'"
    expect_lacks stderr main.c
}

# Builds and runs the program on standard input.
run_program() {
    cat >app.c
    fx_cc -coverage -w -o app app.c
    ./app
}

# listed RECORD: the line numbers of the LCOV records of that kind.
listed() {
    sed -n "s/^$1:\([0-9]*\),.*/\1/p" report.info | xargs
}

test_markers() {
    run_program <<'END'
int n;
void gone(void) { // GCOVR_EXCL_FUNCTION
    n++;
}
void moved(void) { // LCOV_EXCL_LINE
    n++;
}
int main(void) {
    if (n) n++; // GCOVR_EXCL_LINE
    if (n) n++; /* LCOV_EXCL_BR_LINE */
    n++; // LCOV_EXCL_START
    if (n) n++;
    n++; // LCOV_EXCL_STOP
    // GCOVR_EXCL_BR_START
    if (n) moved();
    if (n) n++; // GCOVR_EXCL_BR_STOP
    if (n) n++; // GCOVR_EXCL_BR_WITHOUT_HIT: 1/2
    switch (n) {
    case -1: return 1; // GCOVR_EXCL_BR_SOURCE LCOV_UNREACHABLE_LINE
    }
    return 0;
}
END
    write_every_format 2>warnings
    expect_empty warnings
    expect_equal '6 8 10 13 15 16 17 18 21' "$(listed DA)"
    expect_equal '16 16 17 18' "$(listed BRDA)"
    expect_equal '6 8' "$(listed FN)"
    expect_formats_agree
    expect_lcov_consistent

    cp report.info plain.info
    sed -i 's/$/\r/' app.c
    write_every_format
    expect_same plain.info report.info
    write_every_format --no-markers
    expect_equal '2 5 8' "$(listed FN)"
}

test_a_misused_marker_excludes_nothing() {
    run_program <<'END'
int main(int n, char **v) { // LCOV_EXCL_STOP
    if (n) n++; // GCOVR_EXCL_BR_WITHOUT_HIT: 2/6
    n++; // LCOV_EXCL_START
    return 0;
}
END
    expect_status 0 cov-report --lcov report.info
    expect_text stderr <<'END'
cov-report: warning: app.c:1: a STOP marker is ignored: it has no START
cov-report: warning: app.c:2: an EXCL_BR_WITHOUT_HIT marker is ignored: 1/2 branches are untaken
cov-report: warning: app.c:3: a START marker is ignored: it has no STOP
END
    expect_equal '1 2 3 4' "$(listed DA)"
}

test_markers_that_leave_nothing() {
    run_program <<<'int main(void) { return 0; } // LCOV_EXCL_LINE'
    expect_status 1 cov-report
    expect_contains stderr 'exclusion markers leave no line'
}

# What each format of cov-report holds, and that its consumers accept it.
# tools: jq xmllint

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

test_text() {
    run_sample
    expect_status 0 cov-report
    expect_empty stderr
    expect_text stdout <<'END'
File             Lines         Branches      Missing
src/lib/shape.c  3/8   37.50%  1/5   20.00%  9-15
src/lib/shape.h  2/2  100.00%    -
src/main.c       4/5   80.00%  1/2   50.00%  8
src/unused.c     0/2    0.00%    -           1-3

Functions: 3/4 functions covered (75.00%)
Branches: 2/7 branches covered (28.57%)
TOTAL: 9/17 lines covered (52.94%)
END
    expect_status 0 cov-report --skip-covered
    expect_lacks stdout shape.h
    expect_contains stdout 'TOTAL: 9/17'
}

# tools: script /dev/pts/ptmx
test_colour_only_on_a_terminal() {
    run_sample
    TERM=xterm NO_COLOR='' expect_status 0 script -qec cov-report /dev/null
    expect_contains stdout $'\e[32m100.00%'
    TERM=xterm NO_COLOR=1 expect_status 0 script -qec cov-report /dev/null
    expect_lacks stdout $'\e['
}

test_lcov() {
    run_sample
    expect_status 0 cov-report --include shape.c --lcov -
    expect_equal 'TN: SF:src/lib/shape.c FN:3,angle_sum FNDA:1,angle_sum FNF:1 FNH:1
BRDA:5,0,0,1 BRDA:5,0,1,0 BRDA:5,0,2,0 BRDA:13,0,0,- BRDA:13,0,1,- BRF:5
BRH:1 DA:3,1 DA:5,1 DA:7,1 DA:9,0 DA:11,0
DA:13,0 DA:14,0 DA:15,0 LF:8 LH:3 end_of_record' "$(xargs -n 6 <stdout)"
    expect_status 0 cov-report --lcov - --lcov-absolute
    expect_contains stdout "SF:$(pwd -P)/src/main.c"
}

test_json() {
    run_sample
    expect_status 0 cov-report --include main.c --json -
    jq -c '.format, .version, .totals.lines, (.files[] | .name, .functions[], .lines[2], .branches[])' \
        stdout >facts
    expect_text facts <<'END'
"fxcc-coverage"
1
{"covered":4,"total":5,"percent":80}
"src/main.c"
{"name":"main","line":4,"end_line":10,"count":1}
{"line":7,"count":1}
{"line":7,"column":9,"outcome":"true","count":0}
{"line":7,"column":9,"outcome":"false","count":1}
END
}

test_all_show_the_same_totals() {
    run_sample
    write_every_format
    expect_equal 9/17 "$(total lines)"
    expect_formats_agree
    expect_lcov_consistent
    expect_cobertura_readable
}

# tools: genhtml
# profile: integration
test_genhtml_agrees() {
    run_sample
    write_every_format
    expect_genhtml_agrees
}

test_schemas_accept_the_xml() {
    run_sample
    write_every_format
    expect_schemas_accept
}

test_twins_get_names_of_their_own() {
    printf '%s\n' '#ifdef A' 'int main(void) { return 0; }' '#else' 'int main(void) { return 0; }' \
        '#endif' | tee a.b.c >a_b.c
    fx_cc -coverage -DA -o a a.b.c
    fx_cc -coverage -c a.b.c a_b.c
    ./a
    write_every_format
    expect_contains report.info FNDA:1,main
    expect_contains report.info FNDA:0,main.2
    expect_lcov_consistent
    expect_cobertura_readable
}

test_lcov_stays_consistent_around_nested_functions() {
    printf '%s\n' 'int main(int n, char **v) {' '    int first(void) { return 1; }' \
        '    int second(void) { return 2; }' '    if (n > 1) return 1;' '}' >app.c
    fx_cc -coverage -o app app.c
    ./app
    write_every_format
    expect_equal 1/3 "$(total functions)"
    expect_formats_agree
    expect_lcov_consistent
}

test_lcov_omits_branches_that_were_never_decided() {
    printf '%s\n' '#include <stdlib.h>' 'static int stop(void) { exit(0); }' \
        'static int early(int n) { return 1; if (n) n++; }' 'int main(int n, char **v) {' \
        '    if (early(n) > 1)' '        return 1;' '    if (stop()) return 2;' '}' >app.c
    fx_cc -coverage -o app app.c
    ./app
    write_every_format
    expect_equal 1/6 "$(total branches)"
    expect_equal 'BRDA:5,0,0,0 BRDA:5,0,1,1 BRF:2 BRH:1' "$(grep ^BR report.info | xargs)"
    expect_lcov_consistent
}

test_odd_names_and_sources_stay_text() {
    local name=$'<script>&"it\'s" a|b, --c *d* caf\xe9.c'
    local shown=$'<script>&"it\'s" a|b, --c *d* caf\xef\xbf\xbd.c'
    printf '%s\n' $'/* </pre></script><script>alert(1)</script> \xe9 \x01 LCOV_EXCL_STOP */' \
        $'int main(int n, char **a) { if (n > 1 && a[1] == &"</script>\xe9"[n]) n++; }' >"$name"
    fx_cc -coverage-mcdc -w -o app "$name"
    FXCOV_CONTEXT=$'</script>"\xe9\n' ./app
    write_every_format --lcov-mcdc
    expect_formats_agree
    expect_contains report.info "SF:$name"
    expect_equal "$shown" "$(jq -r '.files[0].name' report.json)"
    expect_equal "$shown" "$(xpath report.xml 'string(//class/@filename)')"
    expect_equal "$shown" "$(xpath report.sonar 'string(//file/@path)')"
    expect_contains report.md "| &lt;script&gt;&amp;\"it's\" a\\|b, --c \\*d\\* caf"
    expect_contains html/index.html '&lt;script&gt;&amp;&quot;'
    expect_equal 3 "$(grep -o '</script' html/files/*.html | wc -l)" "the page's own scripts"
    expect_status 0 iconv -f UTF-8 -t UTF-8 report.{txt,json,xml,sonar,md} html/*.html html/files/*
}

test_other_languages_are_listed_and_not_counted() {
    command -v g++ >/dev/null || skip Unsupported "g++ is not installed"
    run_sample
    echo 'int helper() { return 1; }' >helper.cpp
    fxcc -coverage g++ -c helper.cpp
    expect_status 0 cov-report
    expect_contains stdout 'helper.cpp: not measured'
    expect_contains stdout 'TOTAL: 9/17'
}

test_outputs_are_safe() {
    run_sample
    cp app app.before
    expect_status 1 cov-report --json app
    expect_contains stderr 'would overwrite app'
    expect_same app.before app
    expect_status 1 cov-report --json src/main.c
    expect_same "$report_data/sample/src/main.c" src/main.c
    expect_status 1 cov-report --lcov --text
    expect_status 1 cov-report --lcov out --json ./out
    expect_contains stderr 'named for two outputs'
    expect_status 1 cov-report --lcov /dev/full
    expect_contains stderr 'No space left'
    expect_status 0 cov-report --lcov new/folder/out.info
    expect_equal out.info "$(ls -A new/folder)"
    chmod 600 new/folder/out.info
    cov-report --lcov new/folder/out.info
    expect_equal 600 "$(stat -c %a new/folder/out.info)" "the mode of a replaced report"
}

test_a_failed_write_through_a_link_loses_nothing() {
    run_sample
    echo earlier >kept.json
    ln -s kept.json link.json
    expect_status 1 bash -c 'trap "" XFSZ; ulimit -f 0; cov-report --json link.json'
    expect_equal earlier "$(cat kept.json)"
    cov-report --json link.json
    expect_equal kept.json "$(readlink link.json)"
    expect_contains kept.json fxcc-coverage
    { cov-report --lcov /dev/stdout && echo later; } >>stream
    expect_matches stream '^end_of_record$'
    expect_matches stream '^later$'
}

test_a_new_html_report_drops_the_old_pages() {
    run_sample
    cov-report --html html
    touch html/files/mine.html
    cov-report --html html --include main.c
    expect_equal 'main.c mine' "$(basename -a html/files/* | sed -E 's/(\.[0-9a-f]{16})?\.html//' | xargs)"
}

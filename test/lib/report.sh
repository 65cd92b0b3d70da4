# shellcheck shell=bash
# What the tests of cov-report share.

report_data=$SOURCE_ROOT/test/data/report

# Builds the sample as ./app. src/unused.c is compiled, and never linked.
build_sample() {
    cp -r "$report_data/sample/." .
    fx_cc -coverage -c src/main.c src/lib/shape.c src/unused.c
    fx_cc -o app main.o shape.o
}

run_sample() {
    build_sample
    ./app
}

# Builds ./access, which has one decision of three conditions.
build_access() {
    cp "$report_data/access.c" .
    fx_cc -coverage-mcdc -o access access.c
}

commit_all() {
    [[ -d .git ]] || git init -q -b main
    git add -- '*.[ch]'
    git -c user.name=test -c user.email=test@example.invalid commit -qm change
}

# names ARGUMENT...: the files of the report, on one line.
names() {
    cov-report "$@" --json - | jq -r '[.files[].name] | join(" ")'
}

# xpath FILE EXPRESSION
xpath() {
    xmllint --nonet --xpath "$2" "$1"
}

# Writes report.EXTENSION in every format, and the folder html.
write_every_format() {
    cov-report "$@" --text --html html --lcov report.info --json report.json \
        --cobertura report.xml --sonar report.sonar --markdown report.md >report.txt
}

# total MEASURE: "covered/total", from report.json.
total() {
    jq -r ".totals.$1 | \"\(.covered)/\(.total)\"" report.json
}

# Counts the lines and branches that each format lists, and compares them with the stated totals.
expect_formats_agree() {
    local lines branches class_lines=//class/lines/line
    lines=$(total lines) branches=$(total branches)
    expect_matches report.txt "^TOTAL: $lines lines"
    expect_matches report.txt "^Branches: $branches "
    expect_matches report.md "TOTAL\*\* \| $lines .* \| $branches "
    expect_matches html/index.html "<dt>Lines<.*<small>$lines<"
    expect_matches html/index.html "<dt>Branches<.*<small>$branches<"
    expect_equal "$lines $branches" "$(jq -r '[[.files[].lines[]], [.files[].branches[]]] |
        map("\(map(select(.count > 0)) | length)/\(length)") | join(" ")' report.json)" JSON
    expect_equal "$lines $branches $(total functions)" "$(awk -F '[:,]' '
        $1 == "FNDA" { functions++; called += $2 > 0 }
        $1 == "DA" { lines++; hit += $3 > 0 }
        $1 == "BRDA" { branches++; taken += $5 + 0 > 0 }
        END { printf "%d/%d %d/%d %d/%d", hit, lines, taken, branches, called, functions }
        ' report.info)" LCOV
    expect_equal "$lines $lines $branches" "$(xpath report.xml "concat(
        count(${class_lines}[@hits > 0]), '/', count($class_lines), ' ',
        /*/@lines-covered, '/', /*/@lines-valid, ' ',
        /*/@branches-covered, '/', /*/@branches-valid)")" Cobertura
    expect_equal "$lines $branches" "$(xpath report.sonar "concat(
        count(//lineToCover[@covered = 'true']), '/', count(//lineToCover), ' ',
        sum(//@coveredBranches), '/', sum(//@branchesToCover))")" SonarQube
}

# The rules by which genhtml 2.x refuses a tracefile, applied to report.info.
expect_lcov_consistent() {
    awk -F '[:,]' '
        function refuse(why) { print file ": " why }
        $1 == "SF" {
            file = substr($0, 4); lines = functions = 0
            split("", count); split("", start); split("", taken); split("", block)
            split("", calls)
            while ((getline text < file) > 0) lines++
            close(file)
        }
        $1 == "FN" {
            if (NF != 3 || $3 in start) refuse("bad or repeated " $0)
            start[$3] = $2
            if ($2 != first[functions]) first[++functions] = $2
        }
        $1 == "FNDA" { calls[start[$3]] += $2 } # the names on one line are one function
        $1 == "BRDA" {
            if ($4 == 0 && $3 != block[$2]++) refuse("gap before " $0)
            taken[$2] += $5
        }
        $1 == "DA" {
            if (NF != 3 || $2 < 1 || $2 > lines || $3 !~ /^[0-9]+$/) refuse("bad " $0)
            count[$2] = $3
        }
        $1 == "end_of_record" {
            for (line in taken)
                if (!(line in count) || (taken[line] > 0) != (count[line] > 0))
                    refuse("branches disagree with line " line)
            for (i = 1; i <= functions; i++) {
                if (!(first[i] in count)) refuse("no line for the function on " first[i])
                last = i < functions ? first[i + 1] - 1 : lines
                hits = 0
                for (line = first[i]; line <= last; line++)
                    if (line in count) hits += count[line]
                if ((hits > 0) != (calls[first[i]] > 0))
                    refuse("lines disagree with the function on " first[i])
            }
        }' report.info >refusals
    expect_empty refusals
}

# What Jenkins and GitLab need of report.xml.
expect_cobertura_readable() {
    local rule
    for rule in 'count(//source) = 1' "//source = '$(pwd -P)'" 'count(//package) > 0' \
        'not(//line[@hits > 2147483647 or @hits != floor(@hits)])' 'not(//method[not(@signature)])' \
        "not(//class[starts-with(@filename, '/')])" \
        "not(//line[@branch = 'true'][not(contains(@condition-coverage, '% ('))])" \
        'not(//class[@name = following-sibling::class/@name])' \
        'not(//method[@name = following-sibling::method/@name])'; do
        expect_equal true "$(xpath report.xml "boolean($rule)")" "$rule"
    done
    (($(stat -c %s report.xml) < 10 * 1024 * 1024)) || fail "report.xml is too large for GitLab"
}

expect_genhtml_agrees() {
    local measure
    expect_status 0 genhtml --branch-coverage -o genhtml report.info
    for measure in lines functions branches; do
        expect_contains stdout "($(total $measure | sed 's|/| of |') $measure)"
    done
}

# The Cobertura DTD and SonarQube's schema are other people's files, and not in this repository.
expect_schemas_accept() {
    local folder=${XML_SCHEMAS:-$SOURCE_ROOT/../shared/schemas}
    [[ -d $folder ]] || skip Unsupported "XML_SCHEMAS names no folder with the XML schemas"
    expect_status 0 xmllint --nonet --noout --dtdvalid "$folder/cobertura-04.dtd" report.xml
    expect_status 0 xmllint --nonet --noout --schema "$folder/sonar-generic-coverage.xsd" \
        report.sonar
}

# expect_diff_cover_agrees REVISION: on report.xml and report.info, against `total changed_lines`.
expect_diff_cover_agrees() {
    local report
    for report in report.xml report.info; do
        expect_status 0 diff-cover "$report" --compare-branch "$1" --json-report theirs.json
        expect_equal "$(total changed_lines)" "$(jq -r \
            '"\(.total_num_lines - .total_num_violations)/\(.total_num_lines)"' theirs.json)"
    done
}

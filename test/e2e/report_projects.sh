# The reports on Lua and SQLite, as the tools that read each format see them.
# profile: full
# tools: diff-cover genhtml git jq xmllint

# shellcheck source=test/lib/report.sh
source "$SOURCE_ROOT/test/lib/report.sh"

# shellcheck source=test/lib/cache.sh
source "$SOURCE_ROOT/test/lib/cache.sh"

# check_out FOLDER: commits the sources in the cache's FOLDER, then changes each `return 0;`.
check_out() {
    require_project "${1%%/*}"
    cp "$TEST_CACHE/src/$1"/*.[ch] .
    commit_all
    sed -i 's/return 0;/return (0);/' ./*.c
}

expect_every_tool_agrees() {
    write_every_format --diff HEAD
    expect_formats_agree
    expect_lcov_consistent
    expect_cobertura_readable
    expect_genhtml_agrees
    expect_diff_cover_agrees HEAD
    expect_schemas_accept
}

test_lua() {
    check_out lua/src
    rm luac.c
    fx_cc -coverage -o lua ./*.c -lm
    expect_status 0 ./lua -e 't = {3, 1, 2} table.sort(t) print(("%d"):format(t[1]), pcall(error))'
    expect_every_tool_agrees
}

test_sqlite() {
    check_out amalgamation
    fx_cc -coverage -o sqlite3 shell.c sqlite3.c -lm
    expect_status 0 ./sqlite3 :memory: 'create table t(a); insert into t values (1); select * from t'
    expect_every_tool_agrees
}

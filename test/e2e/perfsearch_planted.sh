# perf-search against compilers whose cost is known. The quick cases stop on a count of findings or
# offspring, never on the clock.
# timeout: 300

planted() {
    echo "'$BUILD_ROOT/test/perfsearch/planted-compiler' $*"
}

perf_search() {
    "$BUILD_ROOT/test/perfsearch/perf-search" "$@"
}

# search_small ARGUMENT...: a search from one program without headers, which parses quickly.
search_small() {
    mkdir -p 'small corpus'
    cat >'small corpus/sum.c' <<'END'
/* Nothing here is needed to make a compiler slow. */
static int table[8], total;
int sum(int count, long step)
{
    for (int i = 0; i < count; i++)
        if (table[i] > step)
            total += table[i] * 2;
    return total;
}
END
    perf_search --corpus 'small corpus' --out out "$@"
}

# The first finding is C, has the planted growth, and holds little but nested blocks.
expect_reduced_nesting() {
    expect_matches out/summary.txt '^finding-001.c: exponential, about (1\.[7-9]|2\.[0-2])'
    gcc -fsyntax-only -w out/finding-001.c
    local rest
    rest=$(tr -d '(){}; \n' <out/finding-001.c)
    ((${#rest} < 100)) || fail "not reduced:" "$(cat out/finding-001.c)"
}

expect_most_compile() {
    expect_matches stdout ' offspring, ([7-9][0-9]|100)% compile'
}

test_finds_exponential_memory() {
    expect_status 2 search_small --compiler "$(planted blocks memory)" --metric memory \
        --run-megabytes 300 --findings 1
    expect_reduced_nesting
    expect_same out/summary.txt stdout
}

# It reads the clock, which a busy machine disturbs.
# profile: full
test_finds_exponential_time() {
    expect_status 2 search_small --compiler "$(planted blocks sleep)" --run-seconds 0.5 --findings 1
    expect_reduced_nesting
}

test_finds_the_cause_in_a_corpus_program() {
    mkdir corpus
    echo 'int f(int a) { a++; {{{{{{{{{{{{{{{{{ a--; }}}}}}}}}}}}}}}}} return a; }' >corpus/deep.c
    expect_status 2 perf_search --compiler "$(planted blocks memory)" --metric memory \
        --corpus corpus --out out --findings 1
    expect_contains stdout '0 offspring, 0% compile, 1 grown'
    expect_reduced_nesting
}

test_reduces_nested_compound_literals() {
    mkdir corpus
    {
        echo 'long f(long a) { return'
        printf '(long[]){a, *&(long){%.0s' {1..9}
        echo a
        printf '}}[0]%.0s' {1..9}
        echo '; }'
    } >corpus/deep.c
    expect_status 2 perf_search --compiler "$(planted blocks memory)" --metric memory \
        --corpus corpus --out out --findings 1
    expect_contains stdout '0 offspring, 0% compile, 1 grown'
    expect_reduced_nesting
}

test_linear_has_no_findings() {
    expect_status 0 search_small --compiler "$(planted linear memory)" --metric memory \
        --offspring 100
    expect_most_compile
    expect_equal 'out/state.ini out/summary.txt' "$(echo out/*)"
}

test_baseline_cancels_a_shared_cost() {
    expect_status 0 search_small --compiler "$(planted blocks memory)" --metric memory \
        --baseline "$(planted blocks memory)" --run-megabytes 100 --offspring 30
}

test_resumes_as_if_never_stopped() {
    local options=(--compiler true --metric memory)
    search_small "${options[@]}" --offspring 60
    grep '^text=' out/state.ini >in-one-go
    rm -r out
    search_small "${options[@]}" --offspring 45
    expect_status 0 search_small "${options[@]}" --offspring 60
    expect_contains stderr 'resuming after 45 offspring'
    expect_text in-one-go < <(grep '^text=' out/state.ini)

    expect_status 1 search_small --compiler 'true -O2' --metric memory
    expect_contains stderr 'holds another search'
}

test_findings_stand_until_deleted() {
    local options=(--compiler "$(planted blocks memory)" --metric memory --run-megabytes 100)
    expect_status 2 search_small "${options[@]}" --findings 1
    expect_status 2 search_small "${options[@]}" --seconds 0
    rm out/finding-001.c
    expect_status 0 search_small "${options[@]}" --seconds 0
}

test_caps_end_the_whole_process_tree() {
    local meter=$BUILD_ROOT/test/perfsearch/perf-meter capped=2
    # shellcheck disable=SC2016 # for the inner shell
    expect_status 0 "$meter" 0.2 1e9 sh -c 'while :; do :; done & echo $! >pid; wait'
    expect_matches stdout "^$capped "
    expect_status 1 kill -0 "$(cat pid)"
}

test_errors_name_their_cause() {
    expect_status 1 search_small --compiler no-such-compiler
    expect_contains stderr 'no-such-compiler: No such file'
    expect_status 1 search_small --compiler true --metric joules
    expect_contains stderr "unknown metric 'joules'"
    mkdir corpus
    expect_status 1 perf_search --compiler true --corpus corpus
    expect_contains stderr 'corpus holds no .c files'
    echo 'not C' >corpus/bad.c
    expect_status 1 perf_search --compiler true --corpus corpus
    expect_contains stderr 'no program in corpus can start the search'
}

# profile: full
# tools: valgrind
# timeout: 900
test_instructions_repeat_for_a_seed() {
    local options=(--compiler "$(planted blocks cpu)" --metric instructions --run-seconds 5)
    expect_status 2 search_small "${options[@]}" --findings 1
    mv out first
    expect_status 2 search_small "${options[@]}" --findings 1
    expect_reduced_nesting
    expect_same first/finding-001.c out/finding-001.c
    expect_equal "$(grep '^text=' first/state.ini)" "$(grep '^text=' out/state.ini)" population
}

# profile: full
test_finds_quadratic_time() {
    expect_status 2 search_small --compiler "$(planted cases cpu)" --findings 1
    expect_matches stdout '^finding-001.c: polynomial, about n\^(1\.[7-9]|2\.[0-3])'
    expect_contains stdout 'n times: case '
}

# profile: full
# timeout: 900
test_nine_of_ten_seeds_within_a_minute() {
    local found=0 seed
    for seed in {1..10}; do
        rm -rf out
        run perf_search --compiler "$(planted blocks cpu)" --seed "$seed" --seconds 50 \
            --findings 1 --out out
        if (expect_reduced_nesting); then found=$((found + 1)); fi
    done
    ((found >= 9)) || fail "only $found of 10 seeds found and reduced the cause"
}

# profile: full
test_linear_time_has_no_findings() {
    expect_status 0 perf_search --compiler "$(planted linear cpu)" --seconds 60 --out out
    expect_most_compile
}

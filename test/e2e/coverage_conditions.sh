# What -coverage-mcdc counts, and what it leaves alone.
# tools: jq

# conditions: prints `TEXT: TRUE FALSE` for each condition, and a star if it is covered.
conditions() {
    cov-report app --json - | jq -r '.files[].decisions[].conditions[] |
        "\(.text): \(.true) \(.false)\(if .covered then " *" else "" end)"'
}

# toolchains: gcc clang
test_decisions_stand_anywhere() {
    cat >app.c <<'END'
#include <setjmp.h>
#define BOTH(a, b) ((a) && (b))
static jmp_buf env;
static int leap(void) { longjmp(env, 1); }
static int down(int n) { return n > 0 && (down(n - 1) || n == 3) && n != 2; }
int main(int a, char **argv)
{
    int b = 0, x = 0, v[2] = { a && b };
    if (!setjmp(env))
        x = a && leap() && b;
    x += v[a && !b] + (a ? b ? 1 : 2 : 3);
    x += BOTH(a, b) ||
         !(b || !argv);
    x += (b && a) ?: 4;
    return x + down(4) != 8;
}
END
    fx_cc -coverage-mcdc --sanitize=undefined -o app app.c
    ./app
    conditions >actual
    expect_text actual <<'END'
n > 0: 4 1 *
down(n - 1): 1 3 *
n == 3: 1 2 *
n != 2: 2 0
a: 1 0
b: 0 1
a: 1 0
leap(): 0 0
b: 0 0
a: 1 0
!b: 1 0
a: 1 0
b: 0 1
BOTH(a, b): 0 1
b: 0 1
!argv: 0 1
b: 0 1
a: 0 0
END
}

test_a_macro_may_jump_out_of_a_decision() {
    cat >app.c <<'END'
#define OR_LEAVE(x, how) ({ if (x) how; 1; })
static int returns(int a, int b) { if (a && OR_LEAVE(b, return 0)) return 1; return 0; }
int main(void)
{
    int x = returns(1, 1) + returns(1, 1) + returns(1, 0) + returns(0, 0);
    for (int i = 0; i < 5; i++)
        x += i == 0 || OR_LEAVE(i < 4, continue);
    return x != 3;
}
END
    fx_cc -coverage-mcdc -o app app.c
    ./app
    conditions >actual
    expect_text actual <<'END'
a: 3 1 *
OR_LEAVE(b, return 0): 1 0
i == 0: 1 4
OR_LEAVE(i < 4, continue): 1 0
END
}

# toolchains: gcc clang
test_constants_are_left_out_and_still_fold() {
    cat >app.c <<'END'
int nowhere(void);
int main(int a, char **argv)
{
    enum { K = 1 && 2, L = K ? 3 : 4 };
    static int table[2] = { 1 || 0, sizeof(int) > 2 ? 1 : 2 }, *first = &table[0] ? table : 0;
    int x = 0, v[1 && 2] = { [K ? 0 : 1] = 0 };
    if (0 && nowhere())
        x = 9;
    if (a || (0 && nowhere()))
        x++;
    if (sizeof(a && x) == sizeof(int) && argv)
        x++;
    switch (a) {
    case 1 && 1:
        x += K ? 1 : nowhere();
    }
    return x + v[0] + *first != 4;
}
END
    fx_cc -coverage-mcdc -w -o app app.c
    ./app
    expect_equal $'a: 1 0\nargv: 1 0' "$(conditions)"
}

test_a_decision_of_200_conditions() {
    {
        echo 'static char v[200];'
        printf 'static int all(void) { return (v[0] || v[1])'
        for ((i = 2; i < 200; i += 2)); do printf ' && (v[%d] || v[%d])' "$i" $((i + 1)); done
        cat <<'END'
; }
int main(void)
{
    for (int i = 0; i < 200; i++)
        v[i] = i & 1;
    for (int i = 0; i < 198; i += 2) {
        v[i + 1] = 0;
        all();
        v[i] = 1;
        all();
        v[i] = 0;
        v[i + 1] = 1;
    }
}
END
    } >app.c
    fx_cc -coverage-mcdc -o app app.c
    ./app
    expect_status 0 cov-report app
    expect_contains stdout 'MC/DC: 198/200 conditions covered (99.00%)'
}

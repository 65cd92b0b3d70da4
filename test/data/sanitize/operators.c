/* Tries each operator on each pair of edge values of each type, and compares faults and results
 * with rules that are written out separately. It prints each disagreement. */
#include <fxsan.h>
#include <stdio.h>

static long tried, faulted;

#define TOP(T, U) ((T)((U)-1 >> 1))
#define BOTTOM(T, U) (-TOP(T, U) - 1)

#define FAULTS_ADD (b > 0 ? a > top - b : a < bottom - b)
#define FAULTS_SUB (b < 0 ? a > top + b : a < bottom + b)
#define FAULTS_MUL \
    (a && b && (a > 0 ? (b > 0 ? a > top / b : b < bottom / a) : b > 0 ? a < bottom / b : a < top / b))
#define FAULTS_DIV (!b || (a == bottom && b == -1))
#define FAULTS_SHR (b < 0 || b >= bits)
#define FAULTS_SHL (FAULTS_SHR || a < 0 || a > top >> b)

/* Each form, with the statement that runs it on `x`, and what a valid one leaves there. */
#define FORMS(X, T, U) \
    X(T, U, 0, FAULTS_ADD, x = x + b, a + b)     X(T, U, 1, FAULTS_ADD, x += b, a + b) \
    X(T, U, 2, FAULTS_SUB, x = x - b, a - b)     X(T, U, 3, FAULTS_SUB, *p -= b, a - b) \
    X(T, U, 4, FAULTS_MUL, x = *p * b, a * b)    X(T, U, 5, FAULTS_MUL, x *= b, a * b) \
    X(T, U, 6, FAULTS_DIV, x = x / b, a / b)     X(T, U, 7, FAULTS_DIV, p[0] %= b, a % b) \
    X(T, U, 8, FAULTS_SHL, x = x << b, a << b)   X(T, U, 9, FAULTS_SHR, x >>= b, a >> b) \
    X(T, U, 10, a == bottom, x = -x, -a)         X(T, U, 11, a == top, x++, a + 1) \
    X(T, U, 12, a == bottom, --*p, a - 1)
#define FORM_COUNT 13

#define RUN(T, U, number, faults, statement, result) case number: statement; break;
#define PREDICT(T, U, number, faults, statement, result) \
    case number: return (faults) ? !caught || x != a : caught || x != (result);

/* With CROWDED, a thousand operations come first, so that the ones under test become calls.
 * With BUSY there are two hundred, after which gcc gets another test for constant operands. */
#define TEN(code) code code code code code code code code code code
#if defined BUSY
#define PADDING if (0) { TEN(TEN(form++; form--;)) }
#elif defined CROWDED
#define PADDING if (0) { TEN(TEN(TEN(form++;))) }
#else
#define PADDING
#endif

#define RUNNER(name, T, U) \
    static int run_##name(int form, T *result, T b) \
    { \
        T x = *result, *p = &x; \
        int caught = 0; \
        PADDING \
        FX_TRY { switch (form) { FORMS(RUN, T, U) } } FX_CATCH(fault) { caught = 1; } \
        *result = x; \
        return caught; \
    }

#define TESTER(name, T, U, width) \
    static int is_wrong_##name(int form, T a, T b) \
    { \
        T top = TOP(T, U), bottom = BOTTOM(T, U), bits = width, x = a; \
        int caught = run_##name(form, &x, b); \
        tried++, faulted += caught; \
        switch (form) { FORMS(PREDICT, T, U) } \
        return 1; \
    } \
    static void test_##name(void) \
    { \
        T top = TOP(T, U), root = (T)1 << (width / 2); \
        T edges[] = { 0, 1, 2, 3, width - 2, width - 1, width, root / 2, root - 1, root, \
                      top / 3, top / 2, top / 2 + 1, top - 1, top }; \
        int count = 2 * sizeof edges / sizeof *edges; \
        for (int form = 0; form < FORM_COUNT; form++) \
            for (int i = 0; i < count; i++) \
                for (int j = 0; j < count; j++) \
                    if (is_wrong_##name(form, i & 1 ? ~edges[i / 2] : edges[i / 2], \
                                        j & 1 ? ~edges[j / 2] : edges[j / 2])) \
                        printf("%s: form %d, edges %d and %d\n", #name, form, i, j); \
    }

RUNNER(int, int, unsigned)
RUNNER(long, long, unsigned long)
RUNNER(long_long, long long, unsigned long long)
#ifdef __SIZEOF_INT128__
RUNNER(int128, __int128, unsigned __int128)
#endif
#ifdef __BITINT_MAXWIDTH__
RUNNER(bit_precise, _BitInt(37), unsigned _BitInt(37))
#endif

/* $config undefined off */
TESTER(int, int, unsigned, 8 * sizeof(int))
TESTER(long, long, unsigned long, 8 * sizeof(long))
TESTER(long_long, long long, unsigned long long, 64)
#ifdef __SIZEOF_INT128__
TESTER(int128, __int128, unsigned __int128, 128)
#endif
#ifdef __BITINT_MAXWIDTH__
TESTER(bit_precise, _BitInt(37), unsigned _BitInt(37), 37)
#endif

int main(void)
{
    test_int();
    test_long();
    test_long_long();
#ifdef __SIZEOF_INT128__
    test_int128();
#endif
#ifdef __BITINT_MAXWIDTH__
    test_bit_precise();
#endif
    puts(faulted > 0 && faulted < tried ? "done" : "nothing was tested");
    return 0;
}

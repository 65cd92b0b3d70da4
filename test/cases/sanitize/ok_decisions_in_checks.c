// case: checks and MC/DC's probes nest where they begin or end at the same token
// fxcc: --sanitize=undefined -coverage-mcdc
#include <stdio.h>
static volatile int yes = 1, no = 0;
int main(void)
{
    int a = yes, b = no, n = 0, one[1] = { 4 }, table[3] = { 5, 6, 7 }, *p = table;
    int v[a && !b], rounded = a ? 1.5 * a : 2.5;
    v[0] = one[a && b] + table[a ? b + 1 : a + 1] + table[n++, a || b];
    n += a && b + a;
    n += b ? 1 : a || b;
    p[a && a] *= a + a > 1 && -a;
    if (n += a)
        n -= !(a && b) + (a || b) * n;
    if (*p && p[a] + 1 && -a)
        n++;
    while ((n += a ? 1 : 2) < 5)
        continue;
    if (n -= a && !b)
        n *= 2;
    if ((rounded = a ? 2.5 * a : a || b))
        n += rounded;
    printf("%d %d %d\n", n, v[0], table[1]);
    return n != 10 || v[0] != 16;
}

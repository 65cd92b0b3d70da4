// case: gcc computes in the width of a bit-field that is wider than int, and clang does not
// needs: gnu
#include <stdio.h>
static struct { unsigned long long wide : 40; long long with_sign : 40; } s = { 0x100, -5 };
static volatile int count = 32;
int main(void)
{
    int n = count;
    printf("%llx ", (unsigned long long)(s.wide << n));
    printf("%llx ", (unsigned long long)((s.wide - 0x101) / n));
    s.wide <<= n - 1;
    s.with_sign *= n;
    printf("%llx %lld\n", (unsigned long long)s.wide, (long long)s.with_sign);
    return 0;
}

// case: the functions of <stdatomic.h> do not keep a function from being checked
// needs: gnu
#include <stdatomic.h>
#include <stdio.h>
static atomic_long counter;
static _Atomic(int *) place;
static _Atomic unsigned char small = 200;
static volatile int two = 2;
int main(void)
{
    int a[3] = { 1, 2, 3 }, n = two;
    long expected = 4;
    atomic_store(&place, a);
    atomic_init(&counter, n + 1);
    long sum = atomic_fetch_add(&counter, 1) * 0x100000000 + atomic_load(&place)[n];
    sum += atomic_compare_exchange_strong(&counter, &expected, 8) + atomic_exchange(&counter, 9);
    sum += atomic_fetch_or(&small, 1) + atomic_fetch_sub_explicit(&counter, 1, memory_order_relaxed);
    counter /= n;
    small >>= n;
    printf("%ld %ld %d\n", sum, (long)counter, (int)small);
    return sum != 0x300000000 + 221 || counter != 4 || small != 50;
}

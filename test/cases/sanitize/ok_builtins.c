// case: built-in functions, asm and statement expressions keep their constant operands
// needs: gnu
#include <stdarg.h>
#include <stdio.h>
#define MAX(a, b) ({ __typeof__(a) a_ = (a); __typeof__(b) b_ = (b); a_ > b_ ? a_ : b_; })
static volatile int three = 3;
static int total(int count, ...)
{
    va_list list;
    int sum = 0;
    va_start(list, count);
    while (count--)
        sum += va_arg(list, int) * 2;
    va_end(list);
    return sum;
}
int main(void)
{
    int n = three, a[8] = { [1 ... 2 + 1] = n * 2, [4] = n + 1 }, calls = 0, shared = 1;
    static const void *const places[] = { &&first, &&second };
    struct { int x, y; } at = { .y = n - 1, .x = -n };
    __builtin_prefetch(&a[n], 1 - 1, 1 + 2);
    __asm__ volatile("" : "+r"(n) : "i"(1 << 31 >> 30));
    int sum = __builtin_choose_expr(1 + 1, n + 1, (void)0) + __builtin_constant_p(calls++ + n);
    sum += (n + calls++) ?: n * 9;
    sum += MAX(a[n] + 1, MAX(n * n, a[n + 1])) + total(2, n + 1, at.x * at.y);
    sum += __atomic_add_fetch(&shared, n + 1, 2 + 3) + (int)__builtin_expect(n + 1, 2 * 2);
    goto *places[n - 2];
first:
    sum = 0;
second:
    printf("%d %d\n", sum, calls);
    return sum != 21 || calls != 1;
}

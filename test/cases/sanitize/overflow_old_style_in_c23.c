// case: gcc takes an old-style definition beside the keywords of C23
// needs: gcc c23
// flags: -std=gnu23 -Wno-old-style-definition
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>

static int add(a, b, scale)
int a, *b;
double scale;
{
    auto half = scale / 2;
    bool has_b = b != nullptr && true;
    if ((long)(half * 1'000) != 500)
        return 0;
    return a + (has_b ? *b : 0);
}

static int first(int count, ...)
{
    va_list numbers;
    va_start(numbers, count);
    int number = va_arg(numbers, int);
    va_end(numbers);
    return number + count; // fault: overflow
}

int main(int argc, char **argv)
{
    static_assert(alignof(int) > 1);
    return first(1, add(INT_MAX - 1, &argc, 1.0));
}

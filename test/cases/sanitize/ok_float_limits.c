// case: floating values that just fit an integer type once their fraction is dropped
#include <limits.h>
#include <stdio.h>
static volatile double high = 2147483647.9, low = -2147483648.9, almost = -0.9, top = 255.9;
static volatile float low_float = -2147483648.0f, big_float = 4294967040.0f;
static volatile double lowest = -9223372036854775808.0, huge = 1e300;
int main(void)
{
    int a = high, b = (int)low, c = low_float, scaled = INT_MAX;
    unsigned u = almost, v = big_float;
    unsigned char byte = top;
    long long wide = lowest;
    _Bool flag = huge;
    scaled *= 1.0;
    scaled += almost;
    printf("%d %d %d %u %u %d %lld %d %d\n", a, b, c, u, v, byte, wide, flag, scaled);
    return a != INT_MAX || b != INT_MIN || c != INT_MIN || u || wide != LLONG_MIN;
}

// case: a function with attributes such as [[gnu::cold]] is checked
// needs: c23
// flags: -std=gnu23
#include <limits.h>

[[gnu::noinline]] static int next(int n)
{
    [[gnu::unused]] int spare;
    __asm__ volatile("" ::: "memory");
    return n + 1; // fault: overflow
}

int main(int argc, char **)
{
    return next(INT_MAX - 1 + argc);
}

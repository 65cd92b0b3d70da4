// case: a loop whose condition includes the largest value overflows in its step
#include <limits.h>
static volatile int last = INT_MAX, sink;
int main(void)
{
    int n = last;
    for (int i = n - 2; i < n; i++)
        sink = i;
    for (int i = n - 2; i <= n; i++)  // fault: overflow
        sink = i;
    return 0;
}

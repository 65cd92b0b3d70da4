// case: an overflow among constants is a fault where it is evaluated
#include <limits.h>
static volatile int sink;
int main(void)
{
    sink = sink ? INT_MAX + 2 : 0;
    sink = INT_MAX + 1;  // fault: overflow
    return 0;
}

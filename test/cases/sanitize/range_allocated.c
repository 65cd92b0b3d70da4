// case: an allocation of a constant size
#include <stdlib.h>
static volatile int four = 4;
int main(void)
{
    long *p = calloc(4, sizeof *p);
    p[four - 1] = 1;
    p[four] = 1;  // fault: range
    free(p);
    return 0;
}

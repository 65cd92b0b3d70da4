// case: a function that uses <stdatomic.h> is checked
// needs: gnu
#include <stdatomic.h>
static atomic_int next = 1;
static int slots[2];
int main(void)
{
    slots[atomic_fetch_add(&next, 1)] = atomic_load(&next);
    slots[atomic_fetch_add(&next, 1)] = 1;  // fault: range
    return 0;
}

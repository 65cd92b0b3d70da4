// case: the outcomes of each kind of condition, and of runs of labels
#include <assert.h>
#define EACH(i, n) for (int i = 0; i < (n); i++)
static int sort(int k)                  // calls: 6
{
    int r = 0;
    switch (k) {                        // count: 6; branches: 2 1 1 2
    case 0:
    named:
    case 1:
        r++;                            // count: 3
    case 2:
        r++;                            // count: 4
        break;
    case 3:
        goto named;                     // count: 1
    }
    switch (k) default: r++;            // count: 6; branches: 6
    switch (sizeof k) { case 1: r = 0; }  // branches: -
    return r;
}
int main(void)
{
    int n = 0;
    EACH(i, 6)                          // count: 7; branches: 6 1
        n += sort(i);                   // count: 6
    assert(n == 13);                    // count: 1; branches: -
    do n--; while (n > 10);             // count: 3; branches: 2 1
    while (n) if (--n == 8) break;      // count: 2; branches: 2 0 1 1
    while (1) break;                    // branches: -
    for (;;) break;                     // branches: -
    if (sizeof n > 1) n++;              // branches: -
    if (n == 0 && n == 1) n = 0;        // branches: 0 1
    return n != 9;
}

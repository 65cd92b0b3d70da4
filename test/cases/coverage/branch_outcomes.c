// case: the branches of each kind of condition, true first
#include <assert.h>
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define CLAMP(x) do { if ((x) > 9) (x) = 9; } while (0)
static int unused(int n)                    // calls: 0
{
    if (n)                                  // count: 0; branches: 0 0
        return 1;
    return 0;
}
static int sort_of(int n)                   // calls: 6
{
    switch (n) {                            // count: 6; branches: 2 1 3
    case 0:                                 // branches: -
    case 1:
        n += 10;                            // count: 2
    case 2:
        return n;                           // count: 3
    }
    switch (n) {                            // count: 3; branches: 2 1
    default:
        return 0;
    case 5:
        return 1;
    }
}
int main(int argc, char **argv)             // calls: 1
{
    int sum = 0, n = 0;
    for (int i = 0; i < 6; i++)             // branches: 6 1
        sum += sort_of(i);
    while (n < 3)                           // count: 4; branches: 3 1
        n++;
    do                                      // count: 1
        n--;
    while (n > 0);                          // count: 3; branches: 2 1
    for (;;)                                // branches: -
        if (++n == 4 && argv[0])            // count: 4; branches: 1 3
            break;
    while (1)                               // branches: -
        break;
    if (sizeof n == 0)                      // count: 1; branches: -
        n = 0;
    EACH(i, 2)                              // count: 3; branches: 2 1
        sum += i ? 1 : 0;                   // count: 2; branches: -
    CLAMP(sum);                             // count: 1; branches: -
    assert(sum == 9);                       // count: 1; branches: -
    if (argc > 1) return unused(argc); else if (n == 4) return 0;  // branches: 0 1 1 0
    return 1;                               // count: 0
}

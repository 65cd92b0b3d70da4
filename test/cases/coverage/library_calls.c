// case: calls that are known to return, beside a function of the program's own with such a name
// exit: 6
#include <stdlib.h>
#include <string.h>
static unsigned load(const char *bytes)         // count: 3
{
    unsigned word;
    memcpy(&word, bytes, sizeof word);          // count: 3
    return word;                                // count: 3
}
static int trunc_to(int v) { if (v > 1) exit(6); return v; }  // count: 3
int main(void)                                  // count: 1
{
    int (*const floor)(int) = trunc_to;
    int sum = 0;
    for (int i = 0; i < 9; i++) {               // count: 3
        sum += abs(i) + (load("abcd") != 0);    // count: 3
        sum += floor(i);                        // count: 3
        sum++;                                  // count: 2
    }
    return sum;                                 // count: 0
}

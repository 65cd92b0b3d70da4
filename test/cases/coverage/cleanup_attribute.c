// case: a cleanup ends the program between a jump and its target
// needs: gnu
// exit: 4
#include <stdlib.h>
static void leave(int *lap)                             // count: 4
{
    if (*lap == 3)                                      // count: 4
        exit(4);                                        // count: 1
}
int main(void)                                          // count: 1
{
    int odd = 0;                                        // count: 1
    for (int i = 0; i < 9; i++) {                       // count: 4; branches: 4 0
        __attribute__((cleanup(leave))) int lap = i;    // count: 4
        if (i & 1)                                      // count: 4
            continue;                                   // count: 2
        odd--;                                          // count: 2
    }
    return odd;                                         // count: 0
}

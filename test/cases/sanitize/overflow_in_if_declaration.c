// case: the head of an `if` may declare, and a jump may name its loop
// needs: gcc c23
#include <limits.h>

static int first(const int *p) { return *p; }

int main(int argc, char **)
{
outer:
    for (int i = 0; i < 3; i++)
        while (true) {
            if (int n = argc + first((int[]){i}); n > 9)
                break outer;
            if (auto n = INT_MAX - 2 + argc + i) // fault: overflow
                continue outer;
        }
    return 0;
}

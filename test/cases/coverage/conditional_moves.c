// case: an `if` whose arms only set local variables, which optimised code counts without a jump
#include <setjmp.h>

#define SET(x) x = 1
#define BOTH(x, y) { x = 1; y = 2; }

static jmp_buf back;

static int is_odd(int n) { return n % 2; }  // calls: 6

int leave_at(int n, int last)
{
    if (n == last)
        longjmp(back, 1);
    return n > 1;
}

int steps_from(unsigned n)
{
    int steps = 0;
    for (; n != 1; steps++)             // count: 17; branches: 16 1
        if (n % 2)                      // count: 16; branches: 5 11
            n = 3 * n + 1;              // count: 5
        else
            n /= 2;                     // count: 11
    return steps;                       // count: 1
}

int mixed(const char *text, double half)
{
    int a = 0, b = 0;
    for (int i = 0; i < 6; i++) {
        if (is_odd(i)) {                // count: 6; branches: 3 3
            a += i;                     // count: 3
            b++;                        // count: 3
        }
        if (i > 3)                      // count: 6; branches: 2 4
            if (i * half)               // count: 2; branches: 2 0
                SET(a);                 // count: 2
            else
                BOTH(a, b)              // count: 0
        else if (text)                  // count: 4; branches: 1 3
            text = 0;                   // count: 1
        if (b++, (long long)i << 40)    // count: 6; branches: 5 1
            a--;                        // count: 5
    }
    return a + b;
}

void leave(void)
{
    int seen = 0;
    for (int i = 0;; i++) {
        if (leave_at(i, 5))             // count: 6; branches: 3 2
            seen++;                     // count: 3
        else
            seen--;                     // count: 2
    }
}

int main(void)
{
    if (!setjmp(back))
        leave();
    return steps_from(7) != 16 || mixed("", 0.1) != 9;
}

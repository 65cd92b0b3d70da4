// case: comments and attributes switch checks off, and text in a string does not
// needs: gnu
#include <stdio.h>
static volatile int big = 0x7FFFFFFF, two = 2, sink;
static struct { int a[2], after; } s = { { 1, 2 }, 3 };
static const char *const text = "/* $config nonsense off */";
static int declared(int n) __attribute__((no_sanitize("address", "signed-integer-overflow")));
static int declared(int n) { return n + 1; }
__attribute__((no_sanitize("undefined"))) static int whole(int n) { return n * 2; }
int main(void)
{
    /* $config rangechecks off */
    sink = s.a[two];
    // $config overflowchecks, shiftchecks off
    sink = big + 1;
    sink = big << 1;
    /* $config undefined on */
    sink = declared(big);
    sink = whole(big);
    puts(text);
    return 0;
}

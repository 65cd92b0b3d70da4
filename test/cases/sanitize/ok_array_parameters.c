// case: a parameter that is declared as an array is a pointer, whatever length it shows
// needs: gnu
#include <stdio.h>
typedef int triple[3];
static int fixed(int a[2], int i) { return a[i] + *(a + i) + (a + 1)[i - 1]; }
static int qualified(int a[const 2], int b[restrict static 1], int i) { return a[i] + b[i]; }
static int named(triple a, int i) { return (a)[i] + *a++; }
static int sized(int n, int a[n], int rows[n][2], int i) { return a[i] + rows[i][1]; }
static int through(int f(int *, int), int *a) { return f(a, 4) + (*f)(a, 4); }
static volatile int four = 4;
int main(void)
{
    int a[5] = { 1, 2, 3, 4, 5 }, b[5] = { 0 }, rows[5][2] = { [4] = { 0, 7 } }, i = four;
    int sum = fixed(a, i) + qualified(a, b, i) + named(a, i) + sized(1, a, rows, i);
    sum += through(fixed, a);
    printf("%d\n", sum);
    return sum != 68;
}

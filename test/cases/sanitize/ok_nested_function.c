// case: a nested function changes a variable behind the back of the loop that tests it
// needs: gcc
#include <stdio.h>
static volatile int two = 2;
int main(void)
{
    int a[4] = { 1, 2, 3, 4 }, sum = 0, i;
    int add(int v, int weights[]) { sum += v * weights[i]; return sum + 1; }
    for (i = 0; i < 4; i++)
        add(two + i, a);
    printf("%d\n", sum);
    return sum != 40;
}

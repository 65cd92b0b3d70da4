// case: compound literals and returned structures live on after a check around them has ended
#include <stdio.h>
struct pair { int x, y; };
struct row { int v[4]; };
static const struct pair *kept[2];
static volatile int one = 1;
static int keep(int slot, const struct pair *p) { kept[slot] = p; return 1; }
static const struct pair *same(const struct pair *p) { return p; }
static const int *second(const int *p) { return p + 1; }
static struct row make(int n) { return (struct row){ { n, n + 1, n + 2, n + 3 } }; }
int main(void)
{
    int n = one, *list, sum = 0;
    n += keep(0, &(struct pair){ 10 * n, 20 });
    n = n + keep(1, &(struct pair){ 30 * n, 40 });
    sum += (list = (int[]){ n, n * 2, n * 3 })[one] + 1;
    sum += same(&(struct pair){ n, n + 4 })->y + *second(make(n).v);
    sum += ((int[]){ 1, 2 })[one] += n;
    printf("%d %d %d %d\n", kept[0]->x, kept[1]->x, list[2], sum);
    return kept[0]->x != 10 || kept[1]->x != 60 || list[2] != 9 || sum != 23;
}

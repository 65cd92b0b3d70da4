// case: updates reach members through unions, anonymous members, packed arrays and registers
// needs: gnu
#include <stdio.h>
struct deep { int tag; union { struct { int x; union { int y; int list[2]; }; }; long long all; }; };
union pun { int word[2]; short half[4]; };
struct __attribute__((packed)) wire { char tag; struct { int a, b; } point[2]; long long big[2]; };
static volatile int one = 1;
static int punned(union pun *u, int i)
{
    u->half[2] = u->half[3] = 0;
    u->word[i] += 0x10001;
    return u->half[2];
}
int main(void)
{
    struct deep d = { 0 }, *p = &d;
    register struct { int n; unsigned bits : 4; } r = { 1, 2 };
    struct wire w = { 0 }, *q = &w;
    union pun u;
    int i = one;
    p->x += 2; (p->y) += 3; ((*p).list)[i]++; d.y *= 2; ++(p[0].x);
    r.n += i; (r).bits <<= i;
    q->point[i].b -= 4; q->big[i] += 5; (*w.big)--;
    printf("%d %d %d %d %d %d %lld\n", d.x, d.y, d.list[1], r.n, r.bits, w.point[1].b, w.big[1]);
    return punned(&u, i) != 1 || d.x + d.y + d.list[1] != 10 || w.big[0] != -1;
}

/* case: old-style and unusual declarators, digraphs, and functions that callers hand the counters to */
/* flags: -std=gnu89 -w */
typedef int number;
struct pair { int a, b; };
static int later();
static int old(a, b)                            /* count: 2 */
    int a;                                      /* count: - */
    struct pair b;                              /* count: - */
{
    while (a > 1)                               /* count: 3 */
        a--;                                    /* count: 1 */
    return a + b.a;                             /* count: 2 */
}
implicit(v) { return v; }                       /* count: 1 */
static number (bracketed)(number), spare;
static number (bracketed)(number v) <%          /* count: 1 */
    int cells<:1:>;                             /* count: - */
    for (cells<:0:> = 0; v; v--)                /* count: 3 */
        cells[0]++;                             /* count: 2 */
    return cells[0];                            /* count: 1 */
%>
static int (*chooser(void))()                   /* count: 1 */
{
    while (spare) ;                             /* count: 1 */
    return implicit;                            /* count: 1 */
}
static struct made { int v; } make(int v)       /* count: 1 */
{
    struct made m;                              /* count: - */
    for (m.v = 0; m.v < v; m.v++) ;             /* count: 2 */
    return m;                                   /* count: 1 */
}
static int total(int count, ...)                /* count: 1 */
{
    while (count > 1) count--;                  /* count: 2 */
    return count;                               /* count: 1 */
}
int main(void)                                  /* count: 1 */
{
    struct pair p;                              /* count: - */
    number *unset;                              /* count: - */
    p.a = 1;                                    /* count: 1 */
    return old(2, p) + later(p) + chooser()(1) + bracketed(2) + make(1).v + total(2, 0) != 9;
}
static int later(struct pair p)                 /* count: 1 */
{
    while (p.a > 1) ;                           /* count: 1 */
    return old(1, p);                           /* count: 1 */
}

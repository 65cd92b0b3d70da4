// case: a null pointer may be compared, passed on and used for an address
// needs: gnu
#include <stddef.h>
#include <stdio.h>
struct node { int id; char name[8]; struct { int x; } at; struct node *next; };
#define OFFSET(member) ((size_t)&((struct node *)0)->member)
static struct node *volatile nothing;
static int *volatile none;
static int twice(int v) { return 2 * v; }
int main(void)
{
    struct node *p = nothing;
    int *q = none, (*f)(int) = twice;
    int bad = OFFSET(at.x) != offsetof(struct node, at.x) || OFFSET(name[2]) != 6;
    bad += &*q != NULL || &q[0] != NULL || sizeof *p != sizeof(struct node);
    bad += (p && p->id) || (p ? p->next->id : 0) || (p ?: &(struct node){ 0 })->id;
    bad += f(1) + (*f)(1) + (**f)(1) != 6;
    printf("%d\n", bad);
    return bad;
}

// case: a check is switched off and on again within one line
static struct { int a[2], after; } s;
static volatile int two = 2, sink;
int main(void)
{
    /* $config rangechecks off */ sink = s.a[two]; /* $config rangechecks on */
    /* $config divcheck off */
    sink = s.a[two];  // fault: range
    return 0;
}

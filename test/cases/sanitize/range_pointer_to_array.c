// case: a pointer that is given one array keeps its bounds, at every level of optimisation
static volatile int three = 3, sink;
int main(void)
{
    int a[3] = { 0 }, *p = a;
    const unsigned char *bytes = (const unsigned char *)p;
    sink = bytes[three * sizeof(int) - 1];
    p[three] = 1;  // fault: range
    return a[0];
}

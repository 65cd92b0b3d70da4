// case: a double one past INT_MAX is returned as an int
static volatile double value = 2147483647.5;
static volatile int sink;
static int truncated(double d)
{
    return d;  // fault: floatchecks
}
int main(void)
{
    sink = truncated(value);
    sink = truncated(value + 0.5);
    return 0;
}

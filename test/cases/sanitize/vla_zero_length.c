// case: a variable-length array with no elements
static volatile int count = 1, sink;
int main(void)
{
    for (int n = count; n >= 0; n--) {
        char buffer[2][n];  // fault: vlachecks
        sink = (int)sizeof buffer;
    }
    return 0;
}

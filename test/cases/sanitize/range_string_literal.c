// case: the terminator of a string literal may be read, and the byte after it may not
static volatile int digit = 16, sink;
int main(void)
{
    sink = "0123456789abcdef"[digit];
    sink = "0123456789abcdef"[digit + 1];  // fault: range
    return 0;
}

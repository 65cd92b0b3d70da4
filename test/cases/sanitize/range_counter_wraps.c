// case: a counter that wraps falls below its start
static int table[128];
int main(void)
{
    for (signed char i = 0; i < 127; i += 2)
        table[i] = 1;  // fault: range
    return 0;
}

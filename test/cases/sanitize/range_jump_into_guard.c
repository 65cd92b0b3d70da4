// case: a condition says nothing about code that a goto leads into
static int table[8];
static volatile unsigned eight = 8;
int main(void)
{
    unsigned i = eight;
    if (i == 8)
        goto inside;
    if (i < 8) {
inside:
        table[i] = 1;  // fault: range
    }
    return 0;
}

// case: *(a + i) is a subscript
static int table[4];
static volatile int four = 4;
int main(void)
{
    int *end = &*(table + four);
    *(four - 1 + table) = 1;
    *(table + four) = 1;  // fault: range
    return end[-1];
}

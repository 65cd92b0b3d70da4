// case: a loop's bounds say nothing once its body changes the counter through a pointer
static int table[8];
static volatile int jump = 8;
static void move(int *i) { *i += jump; }
int main(void)
{
    for (int i = 0; i < 8; i++)
        table[i] = 1;
    for (int i = 0; i < 8; i++) {
        move(&i);
        table[i] = 2;  // fault: range
    }
    return 0;
}

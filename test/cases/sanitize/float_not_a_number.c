// case: a NaN fits no integer, also in a compound assignment
static volatile float zero = 0;
int main(void)
{
    unsigned share = 10;
    share *= zero + 0.5f;
    share *= zero / zero;  // fault: floatchecks
    return (int)share;
}

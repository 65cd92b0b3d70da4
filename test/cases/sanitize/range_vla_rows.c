// case: the rows of a variable-length parameter keep their length
// needs: gnu
static volatile int three = 3, sink;
static void visit(int n, int m[n][n], int k)
{
    sink = m[k++][n - 1];
    sink = m[k++][n];  // fault: range
}
int main(void)
{
    int m[3][3] = { { 0 } };
    visit(three, m, 0);
    return 0;
}

// case: code that libclang rejects: a variable-length member, and nested functions in all places
// needs: gcc
int main(void)                                          // count: 1
{
    int n = 3, sum = 0;                                 // count: 1
    struct { int cells[n]; } row;
    auto int fact(int);                                 // count: -
    int fact(int k)                                     // count: 3
    {
        return k > 1 ? k * fact(k - 1) : 1;             // count: 3
    }
    int old(a) int a; { return a + n; }                 // count: 3
    for (int i = 0; i < n; i++)                         // count: 4
        row.cells[i] = old(i);                          // count: 3
    sum += ({
        int last(int cells[]) { return cells[n - 1]; }  // count: 1
        last(row.cells);                                // count: 1
    });
    return sum + fact(n) != 11;                         // count: 1
}

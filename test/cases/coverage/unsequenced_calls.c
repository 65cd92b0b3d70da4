// case: calls to a function that C23 lets a compiler merge are each counted
// needs: gcc c23
[[gnu::noinline]] static int square(int n) [[unsequenced]]  // calls: 3
{
    return n * n;
}

[[gnu::noinline]] int first(const int *p) [[reproducible]]  // calls: 2
{
    return *p;
}

[[gnu::noinline, gnu::const]] int twice(int n)              // calls: 2
{
    return 2 * n;
}

int main(int argc, char **)
{
    (void)square(argc);
    return square(argc) + square(argc) + first(&argc) + first(&argc) + twice(argc) + twice(argc) != 8;
}

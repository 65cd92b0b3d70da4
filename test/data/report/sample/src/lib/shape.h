int angle_sum(int sides);

static inline int twice(int n)
{
    return 2 * n;
}

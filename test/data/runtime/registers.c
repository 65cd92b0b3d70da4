/* Built twice. Instrumented, it is a function whose arguments are live while its thread attaches.
 * With -DCALLER, and plain, it calls that function. */
typedef double vector __attribute__((vector_size(32)));
double add_all(vector a, vector b, long c, long d, long e, long f, long g, long h);

#ifdef CALLER
int main(void)
{
    return add_all((vector){1, 2, 4, 8}, (vector){16, 32, 64, 128}, 256, 512, 1024, 2048, 4096,
                   8192) != 16383;
}
#else
double add_all(vector a, vector b, long c, long d, long e, long f, long g, long h)
{
    vector sum = a + b;
    return sum[0] + sum[1] + sum[2] + sum[3] + (double)(c + d + e + f + g + h);
}
#endif

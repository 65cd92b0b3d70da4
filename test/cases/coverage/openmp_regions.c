// case: each thread of a parallel region counts, also in static functions and shared loops
// flags: -fopenmp
// needs: gcc
static int half(int v) { while (v > 100) v--; return v / 2; }  // count: 23
int main(void)                                          // count: 1
{
    int entered = 0, sum = 0, once = 0;                 // count: 1
#pragma omp parallel num_threads(3) reduction(+:entered)
    entered += half(2);                                 // count: 3
#pragma omp parallel num_threads(2) default(none) shared(sum, once)
    {
#pragma omp single
        once++;                                         // count: 1
#pragma omp barrier
#pragma omp for
        for (int i = 0; i < 20; i++)
            if (i & 1 && half(i) >= 0 || half(i) < 0)   // count: 20; branches: 10 10
#pragma omp critical
                sum++;                                  // count: 10
    }
#pragma omp simd
    for (int i = 0; i < 8; i++)                         // count: 9; branches: 8 1
        once += 0;                                      // count: 8
    return entered != 3 || sum != 10 || once != 1;      // count: 1
}

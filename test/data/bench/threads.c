/* Two threads in one hot loop. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

static void *collatz(void *result)
{
    uint64_t steps = 0;
    for (uint64_t start = 1; start < 400000; start++)
        for (uint64_t n = start; n != 1; steps++) {
            if (n % 2)
                n = 3 * n + 1;
            else
                n /= 2;
        }
    *(uint64_t *)result = steps;
    return NULL;
}

int main(void)
{
    pthread_t threads[2];
    uint64_t steps[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, collatz, &steps[i]);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    printf("%llu\n", (unsigned long long)(steps[0] + steps[1]));
    return 0;
}

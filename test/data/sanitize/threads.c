/* Threads catch their own faults, while the main thread waits inside an FX_TRY of its own. */
#include <fxsan.h>
#include <pthread.h>
#include <stdio.h>

static volatile int zero;

static void *work(void *count)
{
    for (int i = 0; i < 2000; i++) {
        FX_TRY {
            *(int *)count /= zero;
        } FX_CATCH(fault) {
            ++*(int *)count;
        }
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[4];
    int counts[4] = { 0 };
    FX_TRY {
        for (int i = 0; i < 4; i++)
            pthread_create(&threads[i], NULL, work, &counts[i]);
        for (int i = 0; i < 4; i++)
            pthread_join(threads[i], NULL);
    } FX_CATCH(fault) {
        return 1;
    }
    printf("%d\n", counts[0] + counts[1] + counts[2] + counts[3]);
    return 0;
}

#include <fxsan.h>
#include <limits.h>
#include <stdio.h>

int main(void)
{
    int a[3];
    FX_TRY {
        for (int i = 0; i <= 3; i++)
            a[i] = i;
    } FX_CATCH(fault) {
        printf("caught: %s\n", fault->name);
    }

    int n = INT_MAX;
    FX_TRY {
        n += a[1];
    } FX_CATCH(fault) {
        printf("caught: %s\n", fault->name);
    }
    return 0;
}

#include <fxsan.h>

int plugin_divide(int a, int b)
{
    return a / b;
}

int plugin_catches(void (*callback)(void))
{
    FX_TRY {
        callback();
    } FX_CATCH(fault) {
        return 1;
    }
    return 0;
}

#include <library.h>

int main(void)
{
    operation apply = four_times;
    row pair = {0};
    struct inner inner = {{DEEP}};
    late box = {apply(inner.cells[0])};
#pragma GCC unroll UNROLLING
    for (int i = 0; i < 2; i++)
        pair[i] = (int)(atof("3.5") + strtod("3", 0));
    print("%d", box.value + pair[0] + pair[1] + 2 * close_handle(0));
    return 0;
}

#include "lib/shape.h"
#include <stdlib.h>

int main(int argc, char **argv)
{
    int sides = argc > 1 ? atoi(argv[1]) : 3;
    if (sides < 0)
        return 1;
    return angle_sum(twice(sides) / 2) < 0;
}

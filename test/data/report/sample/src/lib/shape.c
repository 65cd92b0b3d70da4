#include "shape.h"

int angle_sum(int sides)
{
    switch (sides) {
    case 3:
        return 180;
    case 4:
        return twice(180);
    }
    int sum = 0;

    for (int i = 2; i < sides; i++)
        sum += 180;
    return sum;
}

/* Small loops around an `if` that needs no jump. The data makes the first three hard to predict. */
#include <stdio.h>

#define COUNT 65536
static int values[COUNT];

unsigned checksum(void)
{
    unsigned sum = ~0u;
    for (int i = 0; i < COUNT; i++) {
        sum ^= values[i] & 255;
        for (int bit = 0; bit < 8; bit++)
            if (sum & 1)
                sum = sum >> 1 ^ 0xedb88320;
            else
                sum >>= 1;
    }
    return sum;
}

unsigned count_below(int limit)
{
    unsigned count = 0;
    for (int i = 0; i < COUNT; i++)
        if (values[i] < limit)
            count++;
    return count;
}

unsigned hash_distances(int middle)
{
    unsigned hash = 0;
    for (int i = 0; i < COUNT; i++) {
        int distance = values[i] - middle;
        if (distance < 0)
            distance = -distance;
        if (distance > middle / 2)
            distance = middle / 2;
        hash = hash * 3 + distance;
    }
    return hash;
}

unsigned largest(void)
{
    int best = 0;
    for (int i = 0; i < COUNT; i++) {
        int value = values[i];
        if (value > best)
            best = value;
    }
    return best;
}

unsigned hash_ring(int size)
{
    unsigned hash = 0;
    for (int i = 0, at = 0; i < COUNT; i++) {
        if (++at == size)
            at = 0;
        hash = hash * 3 + values[at];
    }
    return hash;
}

int main(void)
{
    unsigned state = 1, result = 0;
    for (int i = 0; i < COUNT; i++)
        values[i] = (state = state * 1664525 + 1013904223) >> 12;
    for (int round = 0; round < 320; round++) {
        int middle = values[round] = (1 << 19) + round;
        result += count_below(middle) + hash_distances(middle) + largest() + hash_ring(1000 + round);
        result += round % 16 ? 0 : checksum();
    }
    printf("%u\n", result);
    return 0;
}

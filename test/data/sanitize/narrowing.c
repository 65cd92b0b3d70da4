/* Each line that ends in "warns" must get one warning, and no other line any. */
#include <stddef.h>
#include <stdint.h>
void take(short value);
struct flags { unsigned low : 4; };
int convert(long wide, int n, uint8_t byte, double real, size_t size, struct flags flags)
{
    int a = wide; // warns
    char b = n; // warns
    uint8_t c = byte + 1; // warns
    uint8_t d = 256; // warns
    int e = real; // warns
    float f = real; // warns
    int g = 2.5; // warns
    take(n); // warns
    c += n; // warns
    a = (int)wide;
    c = n & 0xFF;
    c = (unsigned)n >> 24;
    c = size % 200;
    c = byte / 2 + 100;
    c = n ? byte : 0;
    c = flags.low * 16;
    c = n > 3;
    c = sizeof(long);
    b = 0xFF;
    c = -1;
    c++;
    c += 2;
    c |= byte;
    c &= n;
    f = 0.1;
    g = 1e3;
    _Bool h = wide;
    unsigned same_width = n;
    if (n >= 0 && n < 256)
        c = n;
    for (int i = 0; i < 100; i++)
        b = i;
    take(_Generic(byte, uint8_t: byte, default: take(n)));
    /* $config narrowing off */
    a = wide;
    /* $config narrowing on */
    return size + a + b + c + d + e + g + h + same_width + (f > 0); // warns
}

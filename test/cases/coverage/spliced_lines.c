// case: backslashes that join lines, even inside a word, and trigraphs
// flags: -std=c99 -w
static int odd(int v) ??< return v & 1; ??>  // count: 3
int main(void)                          // count: 1
{
    int n = 0;                          // count: 1
    for (int i = 0; i < 3; i++) \
        if (odd(i) || i > 5) \
            n++;                        // count: 1
    whi\
le (n < 3)                              // count: 3; branches: 2 1
        n++;                            // count: 2
    n += 1; /* one */ \
    n += 2;                             // count: 1
    return n != 6;                      // count: 1
}

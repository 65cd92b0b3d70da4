// case: asm goto reaches a label, and local labels share a name
// needs: gnu
#if defined __x86_64__ || defined __i386__
#define JUMP(label) __asm__ goto("jmp %l0" : : : : label)
#else
#define JUMP(label) goto label
#endif
#define SKIP_IF(c, v) ({ __label__ out; int r = 0; if (c) goto out; r = (v); out: r; })
int main(void)                          // count: 1
{
    int n = 0;                          // count: 1
    for (int i = 0; i < 3; i++) {       // count: 4
        if (i == 1)                     // count: 3
            JUMP(next);                 // count: 1
        n++;                            // count: 2
next: __attribute__((unused));
        n += SKIP_IF(i, 5) + SKIP_IF(!i, 1);  // count: 3
    }
    return n != 9;                      // count: 1
}

// case: macro uses that touch, span lines, paste, take optional arguments or expand to nothing
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define BUMP(v) do { if ((v) < 100) (v)++; } while (0)
#define CALL(f, ...) f(0, ##__VA_ARGS__)
#define OPTIONAL(...) add(1 __VA_OPT__(,) __VA_ARGS__)
#define JOIN(a, b) a##b
#define ALIAS BUMP
#define SWALLOW(...)
#define BEGIN {
#define END }
#define self self
#define BLOCK(body) do { body } while (0)
static int add(int first, ...) { return first; }  // count: 4
int main(void)
BEGIN
    int n = 0, self = 0;                // count: 1
    EACH(i, 3) BUMP(n);                 // count: 4; branches: 3 1
    EACH(i, 2) EACH(j, 2) ALIAS(n);     // count: 6; branches: 2 1 4 2
    BUMP(                               // count: 1
        n                               // count: -
    ); n++;                             // count: 1
    SWALLOW(n = 0;                      // count: -
            n = 1;) self++;             // count: 1
    CALL(add); CALL(add, 1, 2); JOIN(se, lf) += OPTIONAL() + OPTIONAL(2);  // count: 1
    BLOCK(                              // count: 1
        if (n == 0)                     // count: -
            n = 50;                     // count: -
    );
    BUMP(                               // count: 1
#if 0
        self                            // count: -
#else
        n                               // count: -
#endif
    );
    if (n == __LINE__) BUMP(self);      // count: 1; branches: 0 1
    return n != 10 || self != 3;        // count: 1
END

// case: a static function whose callers give its count is called in every kind of place
// needs: gnu
// exit: 5
#include <stdlib.h>
struct box { int v; };
static int twice(int v) { return 2 * v; }               // count: 8
static void nothing(void) { }                           // count: 2
static int same(int v) { return v; }                    // count: 1
static const struct box *keep(const struct box *b) { return b; }  // count: 1
__attribute__((const)) static int merged(int v) { return v; }     // count: 3
static int aliased(void) { return 1; }                  // count: 1
static int via(void) __attribute__((alias("aliased")));
static int stop(void) { exit(5); }                      // count: 1
static void forward(void) { return nothing(); }         // count: 1
int main(int argc, char **argv)
{
    int n = twice(1) + (int)sizeof twice(2);            // count: 1
    __typeof__(twice(3)) m = twice(twice(4));           // count: 1
    n += argc > 5 && twice(5);
    n += argc < 5 ? twice(6) : twice(7);
    n += _Generic(twice(8), int: twice(9), default: twice(10));
    n += __builtin_choose_expr(1, twice(11), twice(12)) + __builtin_constant_p(twice(n));
    n = twice(n) ?: twice(13);
    int cells[twice(argc)];                             // count: 1
    const struct box *box = argc ? keep(&(struct box){ 3 }) : 0;
    merged(1);
    n += merged(argc) + merged(argc) + via();
    argc ? nothing() : (void)argv;
    forward();
    cells[0] = same(box->v + m);                        // count: 1
    return (stop(), same(cells[0] + n));                // count: 1
}

// case: #line names a file that does not exist, and renumbers this one
#include <string.h>
int main(void)                          // count: 1
{
    int n = 0;                          // count: 1
#line 500 "missing grammar.y"
    n += __LINE__;                      // count: 1
#if 0
#line 7
    n = 0;                              // count: -
#endif
    for (int i = 0; i < 2; i++)         // count: 3
#line 3
        n += __LINE__;                  // count: 2
    return n != 506 || strcmp(__FILE__, "missing grammar.y") != 0;  // count: 1
}

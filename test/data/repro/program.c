/* Prints all that a build can leak into a program. The tests change the 41. */
#include <assert.h>
#include <stdio.h>

int increment(int number);

int main(int count, char **arguments)
{
    assert(arguments[0]);
    printf("answer %d\n", increment(41) * count);
    printf("%s|%s|%s|%s\n", __FILE__, __DATE__, __TIME__, __TIMESTAMP__);
    return 0;
}

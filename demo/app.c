/* A small program with lines that no run reaches, two faults that it catches, and a build date. */
#include <fxsan.h>
#include <limits.h>
#include <stdio.h>

static const char *classify(int number)
{
    if (number < 0)
        return "negative";
    if (number % 2 == 0)
        return "even";
    return "odd";
}

static void write_past_the_end(int count)
{
    int a[3] = {0};
    FX_TRY {
        for (int i = 0; i < count; i++)
            a[i] = i;
        printf("last: %d\n", a[2]);
    } FX_CATCH(fault) {
        printf("caught: %s\n", fault->name);
    }
}

static void overflow(int step)
{
    FX_TRY {
        printf("sum: %d\n", INT_MAX + step);
    } FX_CATCH(fault) {
        printf("caught: %s\n", fault->name);
    }
}

int main(int argc, char **argv)
{
    for (int number = 1; number <= 2; number++)
        printf("%s: %d is %s\n", argv[0], number, classify(number));
    write_past_the_end(argc + 3);
    overflow(argc);
    printf("built on %s at %s\n", __DATE__, __TIME__);
    return 0;
}

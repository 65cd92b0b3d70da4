/* The main function of a program that takes a step for each argument: NAME, or NAME=VALUE. */
#include <string.h>

static void take_step(const char *step, const char *value);

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char *value = strchr(argv[i], '=');
        if (value)
            *value++ = '\0';
        take_step(argv[i], value ? value : "");
    }
    return 0;
}

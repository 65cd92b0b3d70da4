#include <string.h>

static int allowed(int admin, int owner, int locked)
{
    if (admin > 0 || (owner &&
                      !locked))
        return 1;
    return 0;
}

/* Each argument is three digits. */
int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        allowed(argv[i][0] - '0', argv[i][1] - '0', argv[i][2] - '0');
    return 0;
}

/* repeat COUNT PROGRAM: runs the program COUNT times, at less cost than a shell's loop. */
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    for (int left = atoi(argv[1]); left > 0; left--) {
        pid_t child;
        int status;
        if (posix_spawn(&child, argv[2], NULL, NULL, argv + 2, environ) != 0 ||
            waitpid(child, &status, 0) < 0 || status != 0)
            return 1;
    }
    return 0;
}

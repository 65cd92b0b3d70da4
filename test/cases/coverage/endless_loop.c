// case: the lines before a loop are right when the process is killed inside it
// needs: posix
// exit: signal ALRM
#include <sys/time.h>
static volatile unsigned long spins;
static void spin(void)                          // count: 1
{
    spins = 1;                                  // count: 1
    for (;;)
        spins++;
}
int main(void)                                  // count: 1
{
    struct itimerval soon = { { 0, 0 }, { 0, 300000 } };
    setitimer(ITIMER_REAL, &soon, 0);           // count: 1
    spins = 0;                                  // count: 1
    spin();                                     // count: 1
    return 0;                                   // count: 0
}

/* Included before each case on bare-metal ARM: at exit, the counts go to PROGRAM.fxcov on the host
 * through ARM semihosting, as a board would send them down a serial line. */
#pragma GCC system_header
#ifdef __FXCC_COVERAGE__
#include <fxcov.h>

static long semihost(long operation, void *block)
{
    register long r0 __asm__("r0") = operation;
    register void *r1 __asm__("r1") = block;
    __asm__ __volatile__("svc 0x123456" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static int semihost_write(const void *bytes, size_t size, void *file)
{
    long block[3];
    block[0] = (long)file, block[1] = (long)bytes, block[2] = (long)size;
    return (int)semihost(5, block);
}

__attribute__((__destructor__(101))) static void semihost_save(void)
{
    static char path[1024];
    static long command_line[2] = {(long)path, sizeof path - 8};
    static long opening[3] = {(long)path, 5 /* "wb" */, 0};
    const char *suffix = ".fxcov";
    semihost(0x15, command_line);
    for (opening[2] = command_line[1]; *suffix;)
        path[opening[2]++] = *suffix++;
    fxcov_write(semihost_write, (void *)semihost(1, opening));
}
#endif

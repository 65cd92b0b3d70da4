/* refuse mappings|locks PROGRAM ARGUMENT...: runs a program as if on a file system without them. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int locks = argc > 2 && !strcmp(argv[1], "locks");
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, locks ? SYS_fcntl : SYS_mmap, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + (locks ? 8 : 24)),
        BPF_JUMP(BPF_JMP | (locks ? BPF_JEQ : BPF_JSET), locks ? F_OFD_SETLK : MAP_SHARED, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | (locks ? ENOLCK : ENODEV)),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        return 77;
    execv(argv[2], argv + 2);
    return 127;
}

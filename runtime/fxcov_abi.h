/* What instrumented code and the coverage runtime know of each other. instrument/probes.c writes
 * the other side. Every symbol is hidden, so each program and shared library has its own. */
#ifndef FXCOV_ABI_H
#define FXCOV_ABI_H

#include <stdint.h>

/* One per translation unit. A pointer to it is in the section `fxcov_units`, or `.CRT$XTZ_fxcovM`
 * in PE files. */
struct __fxcov_unit {
    const unsigned char *map; /* a packed map, of any alignment */
    char *spare;              /* zeroed room for its counters, for when there is no slab */
    uintptr_t offset; /* the bytes from a slab's first counter to its own, plus FXCOV_READY */
};

/* The top bit, which marks a word that the runtime has set. */
#define FXCOV_READY (UINTPTR_MAX / 2 + 1)

/* The unit's counters for the calling thread alone. Never fails and keeps errno. It may be called
 * from a signal handler and before any constructor has run. */
uint64_t *__fxcov_thread(struct __fxcov_unit *unit);

/* The same, but one set for all threads, which increment it atomically. It needs no thread-local
 * storage. The result stays valid for good, across fork too, so that a unit may cache it. */
uint64_t *__fxcov_process(struct __fxcov_unit *unit);

/* On x86-64 Linux a function finds its counters without a call:
 *
 *         mov  __fxcov_slot(%rip), %reg
 *         mov  %fs:(%reg), %reg            # the thread's first counter, plus FXCOV_READY
 *         add  unit+16(%rip), %reg         # the unit's first counter, if the two bits carry
 *         jnc  2f
 *     1:  ...
 *     2:  lea  -128(%rsp), %rsp            # out of line; steps over the red zone
 *         lea  unit(%rip), %reg
 *         push %reg
 *         call __fxcov_enter
 *         pop  %reg
 *         lea  128(%rsp), %rsp
 *         jmp  1b
 *
 * __fxcov_enter replaces the word above its return address with __fxcov_thread(unit). It
 * keeps every register but the flags, vector registers included, and assumes no stack alignment.
 * __fxcov_slot is the distance from the thread pointer to the runtime's thread-local word, once
 * that is known to be the same in all threads. Until then it is 0, and %fs:0 holds an address.
 *
 * x86-64 Windows has the same with %gs, and the slot is that of TlsAlloc, or until then 0x30. */
extern intptr_t __fxcov_slot;

#endif

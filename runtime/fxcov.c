/* The coverage runtime. Each program and shared library (a "module") links a copy of its own, which
 * the user's compiler builds from this one file. The files that it includes are its parts:
 *
 *     text, units                  strings; the instrumented units of this module
 *     linux, windows, wasi, posix  the os_* functions: files, locks, mappings and threads
 *     file, slabs                  the .fxcov file; its slabs and context records
 *     threads                      which thread counts in which slab
 *     x86_64, tls                  how a thread finds its slab quickly
 *     peers                        one context for all modules of a process
 *     memory                       counting in plain memory, where nothing is mapped
 *     *_module                     loading, forking and unloading
 *
 * Using it asks for no attribution in the programs that it is linked into. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64

#include <stddef.h>
#include <stdint.h>

/* For tcc, glibc's headers define the longer spelling __attribute__ away. */
#if defined(_WIN32)
#define HIDDEN
#else
#define HIDDEN __attribute((visibility("hidden")))
#endif

/* For what every start touches. A fresh page of .bss costs a fault or two, and those are most of
 * the runtime's time in a short run; .data has had its fault already. */
#if defined(__linux__) && !defined(__TINYC__)
#define HOT __attribute((section(".data")))
#else
#define HOT
#endif

/* Priorities up to 100 are kept for the implementation, of which this is a part. WASI's C library
 * starts at 50 and 51. */
#if defined(__TINYC__)
#define FIRST_AND_LAST(kind) __attribute((kind))
#elif defined(__wasi__)
#define FIRST_AND_LAST(kind) __attribute((kind(60)))
#else
#define FIRST_AND_LAST(kind) __attribute((kind(1)))
#endif
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"

#include "common/fxcov_format.h"
#include "runtime/fxcov_abi.h"

HIDDEN uint64_t *__fxcov_thread(struct __fxcov_unit *unit);
HIDDEN uint64_t *__fxcov_process(struct __fxcov_unit *unit);
HIDDEN void __fxcov_set_context(const char *name);

/* __fxcov_enter saves the SSE registers, but not their upper halves, which AVX code would clear. */
#if defined(__AVX__) && !defined(__clang__)
#pragma GCC target("no-avx")
#elif defined(__AVX__)
#pragma clang attribute push(__attribute__((target("no-avx"))), apply_to = function)
#endif

/* The out-of-line form needs libgcc and the C library, which a link may leave out. */
#if defined(__aarch64__) && !defined(__clang__) && __GNUC__ >= 10
#pragma GCC target("no-outline-atomics")
#endif

/* Each part builds on those before it. */
// clang-format off
#include "runtime/fxcov_text.h"
#include "runtime/fxcov_units.h"
#if defined(_WIN32)
#include "runtime/fxcov_windows.h"
#define MODULE_PART "runtime/fxcov_windows_module.h"
#elif defined(__linux__)
#include "runtime/fxcov_linux.h"
#include "runtime/fxcov_linux_process.h"
#define MODULE_PART "runtime/fxcov_linux_module.h"
#elif defined(__unix__) || defined(__wasi__)
#include "runtime/fxcov_memory.h"
#ifdef __wasi__
#include "runtime/fxcov_wasi.h"
#else
#include "runtime/fxcov_posix.h"
#endif
#include "runtime/fxcov_exit_module.h"
#else
#include "runtime/fxcov_memory.h"
void __fxcov_set_context(const char *name) { (void)name; }
#endif

#ifdef MODULE_PART
#include "runtime/fxcov_file.h"
#include "runtime/fxcov_slabs.h"
#include "runtime/fxcov_threads.h"
#if defined(__x86_64__) && !defined(__ILP32__) && !defined(__TINYC__)
#include "runtime/fxcov_x86_64.h"
#else
#include "runtime/fxcov_tls.h"
#endif
#include "runtime/fxcov_peers.h"
#include MODULE_PART
#endif
// clang-format on

#if defined(__AVX__) && defined(__clang__)
#pragma clang attribute pop
#endif

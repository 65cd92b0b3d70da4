/* The coverage runtime. Each program and shared library links a copy of its own, which the user's
 * compiler builds from this one file. The files that it includes are its parts, in layers:
 *
 *     fxcov_text.h, fxcov_units.h    strings; the instrumented units of this module
 *     fxcov_SYSTEM.h                 the os_* functions: files, locks, mappings and threads
 *     fxcov_file.h, fxcov_slabs.h    the .fxcov file; its slabs and context records
 *     fxcov_threads.h                which thread counts in which slab
 *     fxcov_SYSTEM_module.h          loading, forking and unloading
 *
 * Using it asks for no attribution in the programs that it is linked into. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32)
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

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

/* Each part builds on those before it. */
// clang-format off
#include "runtime/fxcov_text.h"
#include "runtime/fxcov_units.h"
#include "runtime/fxcov_linux.h"
#include "runtime/fxcov_linux_process.h"
#include "runtime/fxcov_file.h"
#include "runtime/fxcov_slabs.h"
#include "runtime/fxcov_threads.h"
#if defined(__x86_64__) && defined(__LP64__)
#include "runtime/fxcov_x86_64.h"
#else
#include "runtime/fxcov_tls.h"
#endif
#include "runtime/fxcov_linux_module.h"
// clang-format on

#if defined(__AVX__) && defined(__clang__)
#pragma clang attribute pop
#endif

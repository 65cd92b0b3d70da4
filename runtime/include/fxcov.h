/* What a program built with `fxcc -coverage` may ask of the coverage runtime. fxcc puts this file
 * on the include path; other builds find it with `fxcc --print-include-dir`, and there the calls do
 * nothing and need no library. */
#ifndef FXCOV_H
#define FXCOV_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes the next `size` bytes of an .fxcov file. Returns 0, or else an error of its own. */
typedef int fxcov_writer(const void *bytes, size_t size, void *user);

#if defined(__GNUC__) || defined(__TINYC__)
#define FXCOV_INLINE static __inline__ __attribute__((__unused__))
#else
#define FXCOV_INLINE static
#endif

/* From now on, what any thread of this process runs is kept under `name`, as if FXCOV_CONTEXT had
 * been set to it. NULL or "" stands for no context. The name is copied, and errno is kept. */
#ifdef __FXCC_COVERAGE__
#define fxcov_set_context __fxcov_set_context
void fxcov_set_context(const char *name);
#else
FXCOV_INLINE void fxcov_set_context(const char *name)
{
    (void)name;
}
#endif

/* For targets without a file system: hands the counts so far to `writer`, as a whole .fxcov file.
 * Returns 0, or the writer's first error. On Linux and Windows the counts are in their file
 * already, so there it does nothing, and firmware can be tested on them unchanged. */
#if defined(__FXCC_COVERAGE__) && !defined(__linux__) && !defined(_WIN32)
#define fxcov_write __fxcov_write
int fxcov_write(fxcov_writer *writer, void *user);
#else
FXCOV_INLINE int fxcov_write(fxcov_writer *writer, void *user)
{
    (void)writer;
    (void)user;
    return 0;
}
#endif

#undef FXCOV_INLINE

#ifdef __cplusplus
}
#endif

#endif

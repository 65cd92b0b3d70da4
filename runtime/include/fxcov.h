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

#ifdef __FXCC_COVERAGE__
#define fxcov_set_context __fxcov_set_context
#define fxcov_write __fxcov_write

/* From now on, what any thread of this process runs is kept under `name`, as if FXCOV_CONTEXT had
 * been set to it. NULL or "" stands for no context. The name is copied, and errno is kept. */
void fxcov_set_context(const char *name);

/* For targets without a file system: hands the counts so far to `writer`, as a whole .fxcov file.
 * Returns 0, or the writer's first error. Where the runtime keeps a file, this is not defined. */
int fxcov_write(fxcov_writer *writer, void *user);
#else
#if defined(__GNUC__) || defined(__TINYC__)
#define FXCOV_INLINE static __inline__ __attribute__((__unused__))
#else
#define FXCOV_INLINE static
#endif

FXCOV_INLINE void fxcov_set_context(const char *name)
{
    (void)name;
}

FXCOV_INLINE int fxcov_write(fxcov_writer *writer, void *user)
{
    (void)writer;
    (void)user;
    return 0;
}
#undef FXCOV_INLINE
#endif

#ifdef __cplusplus
}
#endif

#endif

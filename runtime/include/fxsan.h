/* Catching the faults that `fxcc --sanitize` finds.
 *
 *     FX_TRY {
 *         a[i] = i;
 *     } FX_CATCH(fault) {
 *         printf("caught: %s\n", fault->name);
 *     }
 *
 * In a file that is compiled without the sanitizer, the first block runs, the second never does,
 * and nothing needs to be linked. */
#ifndef FXSAN_H
#define FXSAN_H

#if defined __GNUC__ && !defined __TINYC__
#if __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif
#define FXSAN_UNUSED_ __attribute__((__unused__))
#define FXSAN_NORETURN_ __attribute__((__noreturn__))
#else
#define FXSAN_UNUSED_
#define FXSAN_NORETURN_
#endif

#ifndef __wasm__
#include <setjmp.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* It may be copied: the strings that it points to last as long as the code that faulted. */
typedef struct fxsan_fault {
    const char *name;  /* "RangeError" */
    const char *check; /* "rangechecks" */
    const char *file;
    int line;
    int column;
    char message[256]; /* "index 3 is outside int[3]" */
} fxsan_fault;

/* Runs the statement that follows. A fault in it, or in what it calls, ends it at once. */
#ifndef __wasm__
#define FX_TRY if (sizeof(setjmp(fxsan_try_)))
#else
#define FX_TRY if (sizeof(fxsan_cannot_try_))
#endif

/* Runs the statement that follows if the FX_TRY before it was ended by a fault. `name` is a
 * `const fxsan_fault *` that is valid until the end of that statement. */
#define FX_CATCH(name) else for (const fxsan_fault *const name FXSAN_UNUSED_ = &fxsan_caught_;;)

/* Passes a fault on to the enclosing FX_TRY. If there is none, reports it and aborts. */
#define FX_RETHROW(fault) (fxsan_active_ ? __fxsan_rethrow(fault) : (void)0)

/* Has `handler` called for each fault that no FX_TRY catches, in place of the printed report; a
 * null pointer brings the report back. When the handler returns, the program aborts, or goes on
 * under FXSAN_OPTIONS=continue. */
typedef void (*fxsan_handler)(const fxsan_fault *fault);
#define fxsan_set_handler(handler) (fxsan_active_ ? __fxsan_set_handler(handler) : (void)0)

/* The rest is private. The rewriter looks for the names that end in an underscore, and turns the
 * inert code above into the real thing. */
enum {
    fxsan_active_ = 0,
    fxsan_cannot_try_
};
static const fxsan_fault fxsan_caught_ FXSAN_UNUSED_ = {"", "", "", 0, 0, ""};

#ifndef __wasm__
extern jmp_buf fxsan_try_;

struct __fxsan_frame {
    struct __fxsan_frame *outer;
    const volatile void
        *volatile kept; /* a variable whose address is stored here stays in memory */
    fxsan_fault fault;
    jmp_buf jump;
};

void __fxsan_enter(struct __fxsan_frame *frame);
void __fxsan_leave(struct __fxsan_frame *frame);
#endif

void __fxsan_rethrow(const fxsan_fault *fault) FXSAN_NORETURN_;
void __fxsan_set_handler(fxsan_handler handler);

#ifdef __cplusplus
}
#endif

#endif

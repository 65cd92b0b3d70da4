/* The sanitizer's runtime: it describes a fault, then throws or reports it.
 *
 * Each program and shared library (a "module") has its own hidden copy, with its own chain of
 * FX_TRY frames for each thread. The copies look for each other only when a fault occurs, so
 * neither symbol visibility nor the order of loading and unloading matters. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/fxsan_abi.h"
#include "runtime/fxsan_message.h"
#include "runtime/include/fxsan.h"

/* What one copy offers the others. A change here, or in the frame, needs a new MODULE_TAG. */
#define MODULE_TAG "fxsan01"
struct __fxsan_frame;
struct module {
    struct __fxsan_frame *(*top_frame)(void);
    void (*set_top_frame)(struct __fxsan_frame *frame);
    fxsan_handler handler;
};

/* What a visit to all modules finds. */
struct search {
    const struct module *catcher;
    struct __fxsan_frame *frame;
    fxsan_handler handler;
};
static void consider_module(struct search *search, const struct module *module);

/* Each platform's file defines these, and EXPORT, MODULE_PLACEMENT and `compare_and_swap`. */
static struct __fxsan_frame *top_frame(void);
static void set_top_frame(struct __fxsan_frame *frame);
static void consider_other_modules(struct search *search);
static const char *options_text(void);
static void print_backtrace(void);
static void fail_at_exit(void);

#if defined _WIN32
#include "runtime/fxsan_windows.h"
#elif defined __unix__ || defined __APPLE__
#include "runtime/fxsan_posix.h"
#else
#include "runtime/fxsan_bare.h"
#endif

EXPORT struct module __fxsan_module MODULE_PLACEMENT = {top_frame, set_top_frame, NULL};

/* Stacks grow downwards, so the innermost frame has the lowest address. */
static void consider_module(struct search *search, const struct module *module)
{
    struct __fxsan_frame *frame = module->top_frame();
    if (frame && (!search->frame || (uintptr_t)frame < (uintptr_t)search->frame)) {
        search->frame = frame;
        search->catcher = module;
    }
    if (!search->handler)
        search->handler = module->handler;
}

/* Jumps to the thread's innermost FX_TRY. If there is none, returns the handler, if any. */
static fxsan_handler throw_fault(const fxsan_fault *fault)
{
    struct search search = {NULL, NULL, NULL};
    consider_module(&search, &__fxsan_module);
    consider_other_modules(&search);
#ifndef __wasm__
    if (search.frame) {
        search.frame->fault = *fault;
        search.catcher->set_top_frame(search.frame->outer);
        longjmp(search.frame->jump, 1);
    }
#else
    (void)fault;
#endif
    return search.handler;
}

static int asked_to_continue(void)
{
    const char *text = options_text();
    if (!text || !*text)
        return 0;
    if (strcmp(text, "continue") == 0)
        return 1;
    fprintf(stderr, "fxsan: FXSAN_OPTIONS=%s is ignored: the only option is 'continue'\n", text);
    return 0;
}

/* A site is known by its place, since a header's inline function has a copy in each unit. */
struct reported {
    struct reported *next;
    const char *file;
    const char *check;
    int line;
    int column;
};

static int is_first_report(const fxsan_fault *fault)
{
    static struct reported *volatile list;
    struct reported *entry = NULL;
    for (;;) {
        struct reported *head = list;
        for (const struct reported *old = head; old; old = old->next) {
            if (old->line == fault->line && old->column == fault->column &&
                strcmp(old->check, fault->check) == 0 && strcmp(old->file, fault->file) == 0) {
                free(entry);
                return 0;
            }
        }
        entry = entry ? entry : malloc(sizeof *entry);
        if (!entry)
            return 1;
        *entry = (struct reported){head, fault->file, fault->check, fault->line, fault->column};
        if (compare_and_swap(&list, head, entry))
            return 1;
    }
}

static void print_fault(const fxsan_fault *fault)
{
    fprintf(stderr, "%s:%d:%d: runtime error: %s: %s [%s]\n", fault->file, fault->line,
            fault->column, fault->name, fault->message, fault->check);
    fflush(stderr);
}

/* abort() would drop what the program has printed so far, which is often the best clue. */
FXSAN_NORETURN_ static void report_and_abort(const fxsan_fault *fault, fxsan_handler handler)
{
    if (handler) {
        handler(fault);
    } else {
        print_fault(fault);
        print_backtrace();
    }
    fflush(stdout);
    abort();
}

EXPORT void __fxsan_fail(const char *table, unsigned long site,
                         const unsigned long long operands[4])
{
    static int continued;
    int saved_errno = errno;
    fxsan_fault fault;
    describe_fault(&fault, table, site, operands);
    errno = saved_errno;
    fxsan_handler handler = throw_fault(&fault);
    if (!asked_to_continue())
        report_and_abort(&fault, handler);
    if (is_first_report(&fault)) {
        if (!continued) {
            continued = 1;
            fail_at_exit();
        }
        (handler ? handler : print_fault)(&fault);
    }
    errno = saved_errno;
}

EXPORT void __fxsan_rethrow(const fxsan_fault *fault)
{
    report_and_abort(fault, throw_fault(fault));
}

EXPORT void __fxsan_stop(const char *table, unsigned long site)
{
    static const unsigned long long no_operands[4];
    fxsan_fault fault;
    describe_fault(&fault, table, site, no_operands);
    __fxsan_rethrow(&fault);
}

EXPORT void __fxsan_set_handler(fxsan_handler handler)
{
    __fxsan_module.handler = handler;
}

#ifndef __wasm__
EXPORT void __fxsan_enter(struct __fxsan_frame *frame)
{
    frame->outer = top_frame();
    set_top_frame(frame);
}

EXPORT void __fxsan_leave(struct __fxsan_frame *frame)
{
    set_top_frame(frame->outer);
}
#endif

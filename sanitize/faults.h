/* The places where a unit can fault, and the calls that report it. See runtime/fxsan_abi.h. */
#pragma once

#include "instrument/target.h"
#include "sanitize/integers.h"

typedef enum {
    FX_FAULT_RANGE,
    FX_FAULT_OVERFLOW,
    FX_FAULT_ZERO_DIVISOR,
    FX_FAULT_QUOTIENT,
    FX_FAULT_SHIFT,
    FX_FAULT_NULL,
    FX_FAULT_FLOAT,
    FX_FAULT_LENGTH,
    FX_FAULT_UNREACHABLE
} FxFault;

/* A value to print: C text without side effects, and its type, which is floating if it has no bits.
 */
typedef struct {
    const char *text;
    FxInteger type;
} FxOperand;

/* Stands for the next operand in a message. */
#define FX_OPERAND "\x01"

typedef struct {
    FxFault fault;
    guint32 token;
    const char *message;
    FxOperand operands[2]; /* with none, the program cannot go on after the fault */
    bool is_index;         /* the call gives back its one operand, which has up to 64 bits */
} FxFaultSite;

typedef struct FxFaultTable FxFaultTable;

FxFaultTable *fx_fault_table_new(const FxTarget *target);
void fx_fault_table_free(FxFaultTable *faults);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxFaultTable, fx_fault_table_free)

/* Adds a site, and returns its number. */
gsize fx_fault_table_add(FxFaultTable *faults, const FxFaultSite *site);

/* The call that reports a site, without a semicolon. `number` is C text for the site's number. */
char *fx_fault_call(const FxFaultSite *site, const char *number);

/* Appends the table and the functions that the calls need. */
void fx_fault_table_declare(const FxFaultTable *faults, GString *output);

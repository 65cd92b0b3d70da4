/* What checked code and the sanitizer's runtime know of each other. sanitize/faults.c writes the
 * other side.
 *
 * A unit has one table of NUL-terminated strings, which needs no relocation. A site is the offset
 * of a string of four decimal numbers: line, column, and the offsets of the file's name and of a
 * description. A description is three strings in a row:
 *
 *     "RangeError" "rangechecks" "index %d is outside int[3]"
 *
 * Each % in the last stands for the next operand, and the letter after it gives the operand's
 * form. */
#ifndef FXSAN_ABI_H
#define FXSAN_ABI_H

enum {
    FXSAN_SIGNED = 'd', /* one word */
    FXSAN_UNSIGNED = 'u',
    FXSAN_WIDE_SIGNED = 'D', /* two words */
    FXSAN_WIDE_UNSIGNED = 'U',
    FXSAN_FLOATING = 'f', /* the bytes of a double */
    FXSAN_HUGE = '?'      /* too wide to be passed */
};

// NOLINTBEGIN(bugprone-reserved-identifier): they are part of the implementation

/* `operands` is the low and the high word of the first operand, then those of the second. It
 * returns only under FXSAN_OPTIONS=continue, with errno as it was. */
void __fxsan_fail(const char *table, unsigned long site, const unsigned long long operands[4]);

/* For a fault without operands, after which no program can go on. It never returns. */
void __fxsan_stop(const char *table, unsigned long site);

// NOLINTEND(bugprone-reserved-identifier)

#endif

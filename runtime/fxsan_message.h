/* Part of fxsan.c: turns a site and its operands into a fault with a message. */
#ifndef FXSAN_MESSAGE_H
#define FXSAN_MESSAGE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/fxsan_abi.h"
#include "runtime/include/fxsan.h"

enum {
    OPERAND_SIZE = 48 /* a sign, 39 digits and a NUL fit */
};

/* No printf takes 128 bits, and some take no 64. Returns the start of the text within `buffer`. */
static const char *format_integer(char *buffer, unsigned long long low, unsigned long long high,
                                  int is_signed)
{
    int negative = is_signed && high >> 63;
    char *text = buffer + OPERAND_SIZE - 1;
    if (negative) {
        high = ~high + (low == 0);
        low = -low;
    }
    *text = '\0';
    do {
        unsigned long long upper = (high % 10) << 32 | low >> 32;
        unsigned long long lower = (upper % 10) << 32 | (low & 0xFFFFFFFF);
        high /= 10;
        low = (upper / 10) << 32 | lower / 10;
        *--text = (char)('0' + lower % 10);
    } while (low || high);
    if (negative)
        *--text = '-';
    return text;
}

/* Fifteen digits read best, where they are enough to tell the value from its neighbours. */
static const char *format_floating(char *buffer, const unsigned long long *word)
{
    double value;
    memcpy(&value, word, sizeof value);
    snprintf(buffer, OPERAND_SIZE, "%.15g", value);
    if (strtod(buffer, NULL) != value)
        snprintf(buffer, OPERAND_SIZE, "%.17g", value);
    return buffer;
}

static const char *format_operand(char *buffer, char form, const unsigned long long *words)
{
    switch (form) {
    case FXSAN_SIGNED:
        return format_integer(buffer, words[0], -(words[0] >> 63), 1);
    case FXSAN_UNSIGNED:
        return format_integer(buffer, words[0], 0, 0);
    case FXSAN_WIDE_SIGNED:
    case FXSAN_WIDE_UNSIGNED:
        return format_integer(buffer, words[0], words[1], form == FXSAN_WIDE_SIGNED);
    case FXSAN_FLOATING:
        return format_floating(buffer, words);
    default:
        return "?";
    }
}

static void format_message(fxsan_fault *fault, const char *format,
                           const unsigned long long *operands)
{
    char *out = fault->message;
    const char *end = out + sizeof fault->message - 1;
    for (; *format && out < end; format++) {
        char buffer[OPERAND_SIZE];
        if (*format != '%') {
            *out++ = *format;
        } else if (*++format == '%') {
            *out++ = '%';
        } else {
            const char *text = format_operand(buffer, *format, operands);
            while (*text && out < end)
                *out++ = *text++;
            operands += 2;
        }
    }
    *out = '\0';
}

static void describe_fault(fxsan_fault *fault, const char *table, unsigned long site,
                           const unsigned long long *operands)
{
    char *rest;
    fault->line = (int)strtoul(table + site, &rest, 10);
    fault->column = (int)strtoul(rest, &rest, 10);
    fault->file = table + strtoul(rest, &rest, 10);
    fault->name = table + strtoul(rest, &rest, 10);
    fault->check = fault->name + strlen(fault->name) + 1;
    format_message(fault, fault->check + strlen(fault->check) + 1, operands);
}

#endif

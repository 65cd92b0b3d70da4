/* Not for users' code: fxcc has the compiler include this before a source that it cannot
 * instrument, with the bytes of a map in __FXCC_MAP. The unit is laid out as in fxcov_abi.h. */
#ifdef __FXCC_MAP
#pragma GCC system_header

static const unsigned char __fxcc_map[] = {__FXCC_MAP};
static char __fxcc_spare[8];
static struct {
    const unsigned char *map;
    char *spare;
    void *offset;
} __fxcc_unit = {__fxcc_map, __fxcc_spare, 0};

#ifdef _WIN32
static void *__fxcc_entry __attribute__((__used__, __section__(".CRT$XTZ_fxcovM"))) = &__fxcc_unit;
#elif defined(__linux__) && (__clang_major__ >= 13 || __GNUC__ >= 11)
/* Without `retain`, lld's --gc-sections drops a section that only __start_ refers to. */
static void *__fxcc_entry __attribute__((__used__, __retain__, __section__("fxcov_units"))) =
    &__fxcc_unit;
#elif defined(__unix__)
static void *__fxcc_entry __attribute__((__used__, __section__("fxcov_units"))) = &__fxcc_unit;
#else
static void *const __fxcc_entry __attribute__((__used__, __section__("fxcov_units"))) =
    &__fxcc_unit;
#endif
#endif

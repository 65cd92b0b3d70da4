/* Strings without the C library, whose functions the program may have replaced with instrumented
 * ones. The volatile pointers keep compilers from turning the loops back into calls of them. */

static inline size_t text_length(const volatile char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

/* What follows `prefix` in `text`, or NULL if it does not start so. */
static inline const char *text_after(const char *text, const char *prefix)
{
    while (*prefix)
        if (*text++ != *prefix++)
            return NULL;
    return text;
}

static inline int text_equal(const char *left, const char *right)
{
    const char *rest = text_after(left, right);
    return rest && !*rest;
}

static inline int bytes_equal(const void *left, const void *right, size_t size)
{
    while (size--)
        if (((const volatile char *)left)[size] != ((const char *)right)[size])
            return 0;
    return 1;
}

/* Adds to the string in a buffer of `capacity` bytes. Returns whether all of it fitted. */
static inline int text_append(char *buffer, size_t capacity, const volatile char *more)
{
    size_t length = text_length(buffer);
    while (*more && length + 1 < capacity)
        buffer[length++] = *more++;
    buffer[length] = '\0';
    return !*more;
}

static inline int text_copy(char *buffer, size_t capacity, const char *text)
{
    buffer[0] = '\0';
    return text_append(buffer, capacity, text);
}

#define HEX_DIGITS 16

static inline int text_append_hex(char *buffer, size_t capacity, uint64_t number)
{
    char digits[HEX_DIGITS + 1];
    digits[HEX_DIGITS] = '\0';
    for (int i = HEX_DIGITS - 1; i >= 0; i--, number >>= 4)
        digits[i] = "0123456789abcdef"[number & 15];
    return text_append(buffer, capacity, digits);
}

static inline int is_separator(char byte)
{
#ifdef _WIN32
    return byte == '/' || byte == '\\';
#else
    return byte == '/';
#endif
}

static inline const char *base_name(const char *path)
{
    const char *base = path;
    for (; *path; path++)
        if (is_separator(*path))
            base = path + 1;
    return base;
}

/* Folds a number into a hash, in which order matters. */
static inline uint64_t hash_with(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

/* Copies a context's name into a buffer of FXCOV_CONTEXT_SIZE bytes. One that is too long is cut
 * between two characters, and ends in a hash of the whole so that it stays distinct. */
static inline void copy_context(char *buffer, const char *name)
{
    if (text_copy(buffer, FXCOV_CONTEXT_SIZE, name ? name : ""))
        return;
    size_t cut = FXCOV_CONTEXT_SIZE - HEX_DIGITS - sizeof "~";
    while (cut && (buffer[cut] & 0xc0) == 0x80)
        cut--;
    uint64_t hash = 0;
    for (; name && *name; name++)
        hash = hash_with(hash, (unsigned char)*name);
    text_copy(buffer + cut, FXCOV_CONTEXT_SIZE - cut, "~");
    text_append_hex(buffer, FXCOV_CONTEXT_SIZE, hash);
}

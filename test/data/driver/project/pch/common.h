#include <stddef.h>
struct common { size_t size; };

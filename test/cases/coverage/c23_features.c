// case: C23's keywords, attributes and #embed
// needs: c23
// flags: -std=gnu23
#include <stdarg.h>
#include <stddef.h>

enum small : unsigned char { LOW, HIGH = 200 };
static constexpr int laps = 1'000;

static const unsigned char own_text[] = {
#embed __FILE__ limit(300)
};

static int sum(...)                                // calls: 1
{
    va_list numbers;                               // count: -
    va_start(numbers);                             // count: 1
    auto total = va_arg(numbers, int);             // count: 1
    va_end(numbers);
    return total;                                  // count: 1
}

[[nodiscard]] static bool is_even(int n, int)      // calls: 1000
{
    bool even;                                     // count: -
    even = n % 2 == 0;                             // count: 1000
    return even;
}

int main()
{
    static thread_local int calls = 0;             // count: -
    constexpr int step = 1;                        // count: 1
    typeof(calls) *pointer = nullptr, evens = {};  // count: 1
    unsigned _BitInt(12) narrow = 0;               // count: 1
    while (true) {                                 // count: 1000; branches: -
        if (is_even(calls, 0))                     // count: 1000; branches: 500 500
            evens += step;                         // count: 500
        if (++calls == laps)
            break;                                 // count: 1
    }
    do
        narrow++;                                  // count: 1
    while (false);                                 // count: 1; branches: -
    unsigned char local[] = {
#embed __FILE__ limit(100)
    };
    if (sizeof own_text + sizeof local == 400)     // count: 1; branches: -
        pointer = &evens;                          // count: 1
    switch (local[calls % 2]) {                    // count: 1; branches: 1 0
    case '/':
        narrow++;                                  // count: 1
        [[fallthrough]];
    default:
    }
    return !pointer || sum((int)alignof(char)) != 1 || own_text[evens - 499] != '/'; // count: 1
}

// case: a declaration in the head of an `if` or `switch` counts together with its condition
// needs: gcc c23
typedef int number;

static int half(int n) { return n / 2; }    // calls: 12

int main(void)
{
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        if (int h = half(i); h > 0)         // count: 4; branches: 2 2
            sum += h;                       // count: 2
        else if (number *p = i ? &sum : nullptr) // count: 2; branches: 1 1
            ++*p;                           // count: 1
        if (auto h = half(i))               // count: 4; branches: 2 2
            if (int twice = 2 * h; twice)   // count: 2; branches: 2 0
                sum += twice;               // count: 2
        switch (int h = half(i); h) {       // count: 4; branches: 2 2
        case 0:
            sum++;                          // count: 2
        }
    }
    return sum != 9;                        // count: 1
}

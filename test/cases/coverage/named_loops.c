// case: `break NAME` and `continue NAME` leave the loop or switch that has that label
// needs: gcc c23
#define GIVE_UP(x) ({ if (x) break rows; 0; })

int main(void)
{
    int sum = 0, again = 1, rows = 1;
    if (sum == 0)
rows:
    for (int i = 0; i < 9; i++) {       // count: 4; branches: 4 0
        rows = i ? (int)rows : 1;       // count: 4
        for (int j = 0; j < 3; j++) {   // count: 11; branches: 9 2
            if (i == 1)                 // count: 9; branches: 1 8
                continue rows;          // count: 1
            sum += GIVE_UP(i == 3 && j == 1) + 1; // count: 8
        }
        sum += 10;                      // count: 2
    }
    choice: also:
    switch (sum) {                      // count: 2; branches: 1 1
    case 27:
        while (1) {                     // count: 1
            sum++;                      // count: 1
            break choice;               // count: 1
        }
        sum = 0;                        // count: 0
    default:
        laps: do {
            while (sum < 30) {          // count: 3; branches: 2 1
                sum++;                  // count: 2
                continue laps;          // count: 2
            }
            break also;                 // count: 1
        } while (sum < 99);             // count: 2; branches: 2 0
        sum = 0;                        // count: 0
    }
    if (again--)                        // count: 2; branches: 1 1
        goto choice;                    // count: 1
    return sum != 30;                   // count: 1
}

// case: a switch reaches the default that it promised never to reach
// needs: gnu
static volatile int kind = 2;
int main(void)
{
    switch (kind) {
    case 1:
        return 1;
    default:
        __builtin_unreachable();  // fault: unreachablechecks
    }
}

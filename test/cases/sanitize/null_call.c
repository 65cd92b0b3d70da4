// case: a call through a null pointer
static int one(void) { return 1; }
static int (*volatile handlers[2])(void) = { one };
int main(void)
{
    int sum = handlers[0]();
    sum += (*handlers[1])();  // fault: nullchecks
    return sum;
}

// case: operands run in the order that the compilers use, although C leaves it open
#include <stdio.h>
static int top = 2, stack[4] = { 1, 20, 300 }, ticks;
static struct cell { int value; } cells[2], *current = cells;
static int pop(void) { return stack[top--]; }
static int tick(void) { return ++ticks; }
static int advance(void) { current++; return 5; }
int main(void)
{
    int difference = tick() - tick() * tick();
    stack[top] += pop();
    current->value += advance();
    ticks += tick();
    printf("%d %d %d %d %d\n", difference, stack[1], stack[2], cells[1].value, ticks);
    return 0;
}

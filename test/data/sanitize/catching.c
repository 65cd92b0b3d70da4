/* Every way into and out of FX_TRY. It prints the line of each expectation that fails. */
#include <fxsan.h>
#include <stdio.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))

static volatile int zero, sink;
static int only_used_once;

static void divide(void)
{
    sink = 7 / zero;
}

static void fields(void)
{
    int a[2] = { 0 }, line = 0;
    FX_TRY {
        line = __LINE__; sink = a[zero + 2];
    } FX_CATCH(fault) {
        EXPECT(!strcmp(fault->name, "RangeError") && !strcmp(fault->check, "rangechecks"));
        EXPECT(!strcmp(fault->file, __FILE__) && fault->line == line && fault->column == 33);
        EXPECT(!strcmp(fault->message, "index 2 is outside int[2]"));
        return;
    }
    EXPECT(!"reached");
}

static void nesting(void)
{
    int trail = 0;
    FX_TRY {
        FX_TRY {
            divide();
        } FX_CATCH(first) {
            FX_TRY {
                sink = 1 << (zero - 1);
            } FX_CATCH(second) {
                trail += !strcmp(second->check, "shiftchecks");
            }
            trail += 10 * !strcmp(first->check, "divcheck");
            FX_RETHROW(first);
        }
        trail = -1;
    } FX_CATCH(fault) {
        trail += 100 * !strcmp(fault->message, "7 / 0 divides by zero");
    }
    EXPECT(trail == 111);
}

static int leave_by_return(int faults)
{
    FX_TRY {
        if (faults)
            divide();
        return 1;
    } FX_CATCH(fault) {
        return 2;
    }
}

static int leave_by_jumps(void)
{
    int trail = 0, i;
    for (i = 0; i < 9; i++) {
        FX_TRY {
            if (i == 0)
                continue;
            if (i < 3)
                divide();
        } FX_CATCH(fault) {
            if (i == 1)
                continue;
            break;
        }
        trail = -1;
    }
    trail += i;
    while (trail > 0) {
        FX_TRY { break; } FX_CATCH(fault) { }
        trail = -1;
    }
    FX_TRY { goto out; } FX_CATCH(fault) { }
    trail = -1;
out:
    return trail;
}

/* A frame that a jump left behind would catch the last fault. */
static void leaving(void)
{
    int trail = 0;
    FX_TRY {
        trail = 100 * leave_by_return(0) + 10 * leave_by_return(1) + leave_by_jumps();
        divide();
    } FX_CATCH(fault) {
        trail += 1000;
    }
    EXPECT(trail == 1122);
}

static void locals(int parameter, register int quick)
{
    int sum = 0, hidden = 1, *alias = &hidden, list[2] = { 0, 0 };
    register long fast = 1;
    struct { double x; } point = { 1 };
    only_used_once = 1;
    {
        int hidden = 5;
        FX_TRY {
            parameter++, quick++, fast++, ++*alias, hidden++, point.x++, list[1]++;
            only_used_once++;
            for (int i = 3;; i--)
                sum += 6 / (i + zero);
        } FX_CATCH(fault) {
            EXPECT(sum == 11 && hidden == 6);
        }
    }
    EXPECT(parameter == 2 && quick == 2 && fast == 2 && hidden == 2);
    EXPECT(point.x == 2 && list[1] == 1 && only_used_once == 2);
}

static void as_one_statement(int faults)
{
    int trail = 0;
    if (faults)
        FX_TRY divide(); FX_CATCH(fault) trail = 1;
    else
        trail = 2;
    EXPECT(trail == 2 - faults);
}

int main(void)
{
    fields();
    nesting();
    leaving();
    locals(1, 1);
    as_one_statement(0);
    as_one_statement(1);
    puts("done");
    return 0;
}

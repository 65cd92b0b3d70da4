// case: a flexible array is as long as its counted_by member says, even if gcc ignores that
// needs: gnu
#include <stdlib.h>
struct list { short count; int item[] __attribute__((counted_by(count))); };
static volatile int three = 3;
int main(void)
{
    struct list *list = malloc(sizeof *list + 8 * sizeof(int));
    list->count = 3;
    list->item[three - 1] = (int)(&list->item[three] - list->item);
    list->item[three] = 1;  // fault: range
    return 0;
}

// case: a member is read through a null pointer at the end of a list
struct node { struct node *next; int value[2]; };
static struct node last, *volatile head = &last;
static volatile int sink;
int main(void)
{
    sink = head->value[1];
    sink = head->next->value[1];  // fault: nullchecks
    return 0;
}

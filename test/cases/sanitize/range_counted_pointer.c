// case: a pointer member is as long as its counted_by member says
// needs: gnu
struct span { unsigned count; int *item __attribute__((counted_by(count))); };
static int storage[8];
static volatile int three = 3;
int main(void)
{
    struct span spans[1] = { { 3, storage } };
    spans[0].item[three - 1] = 1;
    spans[0].item[three] = 1;  // fault: range
    return 0;
}

// case: a last member with more than one element is as long as it says
struct record { int id; int code[4]; };
static struct record records[2];
static struct record *volatile first = records;
static volatile int four = 4;
int main(void)
{
    first->code[four - 1] = 1;
    first->code[four] = 1;  // fault: range
    return 0;
}

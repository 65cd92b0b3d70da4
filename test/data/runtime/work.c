/* The tests read the count of line 6. */
static volatile int sink;
void work(long laps)
{
    while (laps-- > 0)
        sink = 1;
}

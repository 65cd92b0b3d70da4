/* The other half of program.c, and a DLL by itself. */
const char *library_file = __FILE__;

int increment(int number)
{
    return number + 1;
}

// case: a _BitInt overflows at its own width, and is not promoted
// needs: c23
// flags: -std=gnu23
int main(int argc, char **)
{
    _BitInt(100) wide = (_BitInt(100))argc << 97;
    _BitInt(7) narrow = (_BitInt(7))(argc + 61);
    wide = wide * 3wb / 2wb;
    narrow++;
    return wide > 0 && narrow + 1wb > 0; // fault: overflow
}

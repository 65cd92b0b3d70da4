// case: an array has the length of what #embed put in it
// needs: c23
// flags: -std=gnu23
static const unsigned char text[] = {
#embed __FILE__ limit(200)
};

int main(int argc, char **)
{
    int last = text[198 + argc];
    return last + text[199 + argc]; // fault: range
}

// case: the initializer of a constexpr object stays a constant expression
// needs: gcc c23
struct box { int width, height; };
constexpr struct box screen = {640, 480};

int main(int argc, char **)
{
    constexpr int area = screen.width * screen.height;
    constexpr int half = area / 2;
    int row[half / screen.width + 1] = {};
    static int copy = half + 1;
    return row[argc] + copy - half - 1;
}

#include "shape.h"
int main() { return area(2, 3) != 6; }

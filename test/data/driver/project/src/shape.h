#ifndef SHAPE_H
#define SHAPE_H
#ifdef __cplusplus
extern "C"
#endif
int area(int width, int height);
#endif

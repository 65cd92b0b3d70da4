/* How the cost grows along a family of programs. */
#pragma once

#include "test/perfsearch/family.h"
#include "test/perfsearch/measure.h"

#define CURVE_MAX_POINTS 40

typedef enum {
    GROWTH_LINEAR,   /* or too cheap to tell */
    GROWTH_BASELINE, /* superlinear, but the baseline grows as fast */
    GROWTH_POLYNOMIAL,
    GROWTH_EXPONENTIAL
} Growth;

typedef struct {
    int count;
    Measurement measured;
} Point;

typedef struct {
    Point points[CURVE_MAX_POINTS]; /* by rising count, from 1 */
    int length;
    Growth growth;
    double degree; /* d in n^d, over the top of the curve */
    double factor; /* f in f^n */
} Curve;

/* Measures ever larger members until the cost is plain or a limit is met, and classifies them. */
Curve curve_measure(Bench *bench, const Family *family);

/* Measures member `count` once, and returns how much more it costs than `before`. */
double curve_probe(Bench *bench, const Family *family, int count, Measurement before);

/* Sets the growth, degree and factor from the points. Increases below `signal` are noise. */
void curve_classify(Curve *curve, double signal);

/* Whether the growth is polynomial or exponential. */
bool curve_is_superlinear(const Curve *curve);

/* How much more point `index` costs than the first. */
double curve_increase(const Curve *curve, int index);

/* The index of the smallest member that is plainly slow. */
int curve_example(const Curve *curve, double signal);

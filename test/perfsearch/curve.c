/* Grows a family step by step, and fits a power and an exponential to its costs. */
#include "test/perfsearch/curve.h"

#include <math.h>

/* These three are multiples of the bench's signal. */
#define SLOW_SIGNALS 8     /* a curve that stays below this shows nothing */
#define ENOUGH_SIGNALS 24  /* growing stops here */
#define WIDEST_STEP 5      /* a step that multiplies the cost by more is divided */
#define TOP_RANGE 10       /* the degree is fitted to the costs within this factor of the largest */
#define LINEAR_DEGREE 1.5  /* n log n, and caches that fill up, stay below this */
#define HIGHEST_DEGREE 6.0 /* no polynomial in a compiler is steeper */

/* A straight line through samples, by least squares. */
typedef struct {
    double count, x, y, xx, xy, yy;
} Fit;

static void fit_add(Fit *fit, double x, double y)
{
    *fit = (Fit){fit->count + 1,  fit->x + x,      fit->y + y,
                 fit->xx + x * x, fit->xy + x * y, fit->yy + y * y};
}

static double fit_slope(const Fit *fit)
{
    if (fit->count < 2)
        return 0;
    return (fit->count * fit->xy - fit->x * fit->y) / (fit->count * fit->xx - fit->x * fit->x);
}

static double fit_residual(const Fit *fit)
{
    return fit->yy - fit->y * fit->y / fit->count -
           fit_slope(fit) * (fit->xy - fit->x * fit->y / fit->count);
}

double curve_increase(const Curve *curve, int index)
{
    return measurement_increase(curve->points[0].measured, curve->points[index].measured);
}

/* The number of points before the first one that did not compile. */
static int compiled_length(const Curve *curve)
{
    int length = 0;
    while (length < curve->length && curve->points[length].measured.outcome == OUTCOME_COMPILED)
        length++;
    return length;
}

int curve_example(const Curve *curve, double signal)
{
    for (int i = 0; i < curve->length; i++)
        if (curve_increase(curve, i) >= SLOW_SIGNALS * signal)
            return i;
    return curve->length - 1;
}

/* The last point to fit. A capped one is only a lower bound, so it is used when the curve leaps
 * to the cap before it has shown itself. */
static int last_to_fit(const Curve *curve, double signal)
{
    int last = compiled_length(curve) - 1;
    if (last >= 0 && last + 1 < curve->length &&
        curve_increase(curve, last) < SLOW_SIGNALS * signal)
        last++;
    return last;
}

void curve_classify(Curve *curve, double signal)
{
    curve->growth = GROWTH_LINEAR;
    int last = last_to_fit(curve, signal);
    double top = last > 0 ? curve_increase(curve, last) : 0;
    if (top < SLOW_SIGNALS * signal)
        return;

    Fit top_power = {}, baseline_power = {}, power = {}, exponential = {};
    for (int i = last; i >= 0 && (power.count < 2 || curve_increase(curve, i) >= signal); i--) {
        const Point *point = &curve->points[i];
        double increase = fmax(curve_increase(curve, i), signal);
        double baseline = point->measured.baseline - curve->points[0].measured.baseline;
        fit_add(&power, log(point->count), log(increase));
        fit_add(&exponential, point->count, log(increase));
        if (top_power.count >= 3 && increase < top / TOP_RANGE)
            continue;
        fit_add(&top_power, log(point->count), log(increase));
        fit_add(&baseline_power, log(point->count), log(fmax(baseline, signal / 2)));
    }
    curve->degree = fit_slope(&top_power);
    curve->factor = exp(fit_slope(&exponential));
    if (curve->degree < LINEAR_DEGREE)
        return;
    if (fit_slope(&baseline_power) > fmax(curve->degree * 0.75, LINEAR_DEGREE - 0.2))
        curve->growth = GROWTH_BASELINE;
    else if (curve->degree > HIGHEST_DEGREE ||
             (curve->degree > 2.5 && fit_residual(&exponential) < fit_residual(&power)))
        curve->growth = GROWTH_EXPONENTIAL;
    else
        curve->growth = GROWTH_POLYNOMIAL;
}

bool curve_is_superlinear(const Curve *curve)
{
    return curve->growth >= GROWTH_POLYNOMIAL;
}

/* How far to go beyond the last point. Running into a cap is slow and tells little, so a cost that
 * shows is taken to be exponential, and is only allowed to treble. */
static int stride(const Curve *curve, double signal)
{
    int last = curve->length - 1;
    int count = curve->points[last].count;
    double increase = curve_increase(curve, last);
    if (last == 0 || increase < signal / 2)
        return count < 64 ? count / 2 + 1 : 3 * count;
    double ratio = increase / fmax(curve_increase(curve, last - 1), signal / 8);
    double trebling = (count - curve->points[last - 1].count) * log(3) / log(fmax(ratio, 1.1));
    return (int)fmax(fmin(trebling, count), 1);
}

/* The count to measure next, or 0 when the curve is complete. */
static int next_count(const Curve *curve, double signal, int max_count)
{
    int compiled = compiled_length(curve);
    if (compiled == 0)
        return 0;
    for (int i = 0; i < compiled; i++) {
        int count = curve->points[i].count;
        double increase = curve_increase(curve, i);
        if (increase >= ENOUGH_SIGNALS * signal)
            return 0;
        if (i + 1 == curve->length)
            return count < max_count ? MIN(count + stride(curve, signal), max_count) : 0;
        int gap = curve->points[i + 1].count - count;
        bool leaps = curve_increase(curve, i + 1) > WIDEST_STEP * fmax(increase, signal / 2);
        if (gap > 1 && (i + 1 == compiled ? gap > count / 16 : leaps && gap > count / 64))
            return count + gap / 2;
    }
    return 0;
}

double curve_probe(Bench *bench, const Family *family, int count, Measurement before)
{
    g_autofree char *text = family_member(family, count);
    return measurement_increase(before, bench_measure(bench, text));
}

Curve curve_measure(Bench *bench, const Family *family)
{
    Curve curve = {};
    for (int count = 1; count && curve.length < CURVE_MAX_POINTS;
         count = next_count(&curve, bench->signal, family_max_count(family))) {
        g_autofree char *text = family_member(family, count);
        int place = curve.length++;
        for (; place > 0 && curve.points[place - 1].count > count; place--)
            curve.points[place] = curve.points[place - 1];
        curve.points[place] = (Point){count, bench_measure_best(bench, text, count == 1 ? 3 : 1)};
        /* Noise only adds to a cost, so the points that will count are measured again. */
        Measurement *first = &curve.points[place].measured;
        if (bench->metric == METRIC_TIME && first->outcome == OUTCOME_COMPILED &&
            curve_increase(&curve, place) >= bench->signal) {
            Measurement second = bench_measure(bench, text);
            if (second.outcome == OUTCOME_COMPILED &&
                second.cost + second.baseline < first->cost + first->baseline)
                *first = second;
        }
    }
    curve_classify(&curve, bench->signal);
    return curve;
}

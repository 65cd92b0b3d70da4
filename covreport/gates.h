/* Gates: thresholds that coverage must reach. They are compared exactly, in integers. */
#pragma once

#include "common/config.h"
#include "covreport/report.h"

/* The fewest of `total` that reach a valid `threshold`. */
guint64 fx_threshold_needs(const char *threshold, guint64 total);

/* Whether the report has what it takes to judge `measure`. */
bool fx_gate_can_judge(const FxReport *report, FxMeasure measure, GError **error);

/* Null if the report reaches `threshold`; otherwise says by how much it falls short. */
char *fx_gate_judge(const FxReport *report, FxMeasure measure, const char *threshold);

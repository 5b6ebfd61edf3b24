// Sums and extremes over any axes. The operands are the output and the input, and the numbers say of each
// axis whether it is reduced.
#pragma once
#include "call.h"

Outcome run_sum(const Call *call);
Outcome run_largest(const Call *call);
Outcome run_smallest(const Call *call);

// Reads a call's description, and checks that each tensor lies inside its array.
#pragma once
#include "../common/call.h"
#include "node-api.h"

/**
 * `words` holds the count of numbers, those numbers, and then for each of `arrays` its dtype and, unless that
 * is `ABSENT`, its offset, its rank, and the size and stride of each axis. An empty tensor is declined.
 */
Outcome read_call(Env env, Call *call, const double *words, size_t word_count, const Value *arrays,
                  size_t array_count);

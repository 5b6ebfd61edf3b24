// Running totals of floats, which are kept in double precision. A unit of work is a few neighbouring lines.
#pragma once
#include "../common/workers.h"
#include "lines.h"
#include "vector.h"

enum { SUMMED_COLUMNS = 256 };

typedef struct {
  Lines lines;
  Element *out;
} RunningTotals;

static void sum_along_lines(const void *job, Index first, Index end, Scratch *scratch) {
  const RunningTotals *running = job;
  Index inner = running->lines.inner, span = running->lines.length * inner,
        strips = ceil_divide(inner, SUMMED_COLUMNS);
  for (Index unit = first; unit < end; unit++) {
    Index column = unit % strips * SUMMED_COLUMNS, columns = least(SUMMED_COLUMNS, inner - column);
    const Element *input = running->lines.input + unit / strips * span + column;
    Element *out = running->out + unit / strips * span + column;
    if (inner == 1) {
      double total = 0;
      for (Index at = 0; at < span; at++) out[at] = (Element)(total += input[at]);
      continue;
    }
    double totals[SUMMED_COLUMNS];
    for (Index at = 0; at < columns; at++) totals[at] = 0;
    for (Index row = 0; row < span; row += inner) {
      INDEPENDENT
      for (Index at = 0; at < columns; at++) out[row + at] = (Element)(totals[at] += input[row + at]);
    }
  }
}

static Outcome run_cumsum(const Call *call) {
  const Tensor *out = &call->tensors[0], *input = &call->tensors[1];
  REQUIRE(is_run(out, DTYPE, input->count));
  RunningTotals running = {.out = out->data};
  TRY(read_lines(call, &running.lines, input, call->numbers[0]));
  Index units = running.lines.outer * ceil_divide(running.lines.inner, SUMMED_COLUMNS);
  return share(call, (Work){sum_along_lines, &running, units, (double)input->count});
}

#define CUMSUM_KERNELS {"cumsum", run_cumsum},

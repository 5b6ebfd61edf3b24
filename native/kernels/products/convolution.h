// Chooses how to convolve. The operands are the output, the input, the weight and any bias.
#pragma once
#include "convolution-by-cells.h"
#include "convolution-by-filters.h"
#include <math.h>

static Outcome convolve(const Call *call, const Windows *windows, const Element *filters,
                        const Element *bias) {
  Convolution by_cells = {windows, filters, bias}, by_filters = by_cells;
  double cells_cost = plan_grid(&by_cells.grid, windows, windows->inputs, MOST_CELLS, 1)
                          ? cost_by_cells(windows, &by_cells.grid)
                          : INFINITY;
  double filters_cost = plan_grid(&by_filters.grid, windows, windows->inputs, 4 * UNIT_PLACES, UNIT_PLACES)
                            ? cost_by_filters(windows, &by_filters.grid)
                            : INFINITY;
  if (cells_cost == INFINITY && filters_cost == INFINITY) return DECLINED;
  Convolution *chosen = filters_cost < cells_cost ? &by_filters : &by_cells;
  if (!(chosen->tap_offsets = borrow_tap_offsets(call, &chosen->grid, windows, windows->inputs)))
    return DECLINED;
  return chosen == &by_cells ? convolve_by_cells(call, by_cells, cells_cost)
                             : convolve_by_filters(call, by_filters, filters_cost);
}

static Outcome run_convolution(const Call *call) {
  const Tensor *out = &call->tensors[0], *input = &call->tensors[1], *weight = &call->tensors[2],
               *bias = &call->tensors[3];
  Windows windows;
  TRY(read_windows(call, &windows, input, weight, out));
  REQUIRE(is_optional_run(bias, DTYPE, weight->shape[0]));
  return convolve(call, &windows, weight->data, bias->data);
}

#define CONVOLUTION_KERNELS {"convolution", run_convolution},

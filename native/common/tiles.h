// Runs a loop over contiguous runs on operands of any layout.
#pragma once
#include "call.h"

/** Rough nanoseconds for an element that is only moved, or little more. */
#define SIMPLE_COST 0.1

/** `operands` are the output and up to three inputs. With no `loop`, one input of the same dtype is copied.
 */
Outcome map_tensors(const Call *call, Loop *loop, double cost, const Tensor *const *operands, int count);

Outcome copy_tensor(const Call *call, const Tensor *out, const Tensor *source);

/** Gives a tensor row-major strides. */
void make_row_major(Tensor *tensor);

/** Sets `packed` to `tensor`, or to a borrowed copy if that is not contiguous. */
Outcome make_contiguous(const Call *call, Tensor *packed, const Tensor *tensor);

// Kernels whose `loop` takes elements of their own dtype, but for the `bool` output of a comparison and the
// mask of `where`.
Outcome run_unary(const Call *call);
Outcome run_binary(const Call *call);
Outcome run_comparison(const Call *call);
Outcome run_where(const Call *call);

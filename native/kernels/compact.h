// Makes compact tensors, and widens them. The operands are the ordinary tensor and then the compact one.
#pragma once
#include "../common/loops.h"
#include "../common/workers.h"
#include "encodings.h"
#include "products/matmul.h"
#include <math.h>

enum { CODED_IN_A_UNIT = 128 * SCALE_BLOCK };

/** Rough nanoseconds for an element. */
static const double ENCODING_COST = 1, DECODING_COST = 0.15;
/** 127 times the next float would be infinite. */
static const float LARGEST_SCALE = 2.6793884e36f;

typedef struct {
  Element *values;
  Encoded held;
  /** Over the values and the codes. */
  Loops loops;
} Coding;

static void encode_block(int8_t *codes, float *scale, const Element *values, Index count) {
  Vector largest = splat(0);
  FOR_VECTORS(count, largest = at_least(absolute(load_some(values + at, left)), largest));
  ACROSS_LANES(at_least, largest);
  const float step = *scale = fminf(largest[0] / 127, LARGEST_SCALE);
  FOR_VECTORS(count, {
    Vector steps = step == 0 ? splat(0) : load_some(values + at, left) / step;
    Mask whole =
        __builtin_convertvector(round_to_even(at_most(at_least(steps, splat(-127)), splat(127))), Mask);
    for (Index lane = 0; lane < least(left, LANES); lane++) codes[at + lane] = (int8_t)whole[lane];
  });
}

/** Rounds to the nearest, with ties to even. */
INLINE Mask drop_low_bits(Mask bits, int count) {
  return (bits + ((1 << (count - 1)) - 1) + (bits >> count & 1)) >> count;
}

INLINE Mask choose_bits(Mask mask, Mask when_set, Mask when_clear) {
  return (mask & when_set) | (~mask & when_clear);
}

INLINE Mask codes_of_16_bits(Encoding encoding, Vector values) {
  const Mask zero = {0}, is_nan = values != values;
  if (encoding == BFLOAT16) return choose_bits(is_nan, zero + 0x7fc0, drop_low_bits((Mask)values, 16));
  const Vector size = absolute(values);
  // The last place of 0.5 is the step between subnormal numbers, so adding it rounds them.
  Mask codes = choose_bits(size < 0x1p-14f, (Mask)(size + 0.5f) - (Mask)splat(0.5f),
                           drop_low_bits((Mask)size - ((127 - 15) << 23), 13));
  codes = choose_bits(size < 65520.0f, codes, zero + 0x7c00) | sign_bits(values) >> 16;
  return choose_bits(is_nan, zero + 0x7e00, codes);
}

static void encode_units(const void *job, Index first, Index end, Scratch *scratch) {
  const Coding *coding = job;
  const Encoded held = coding->held;
  end = least(end * CODED_IN_A_UNIT, coding->loops.levels[0].size);
  for (Index start = first * CODED_IN_A_UNIT; start < end; start += SCALE_BLOCK) {
    const Element *values = coding->values + start;
    const Index index = held.first + start, count = least(SCALE_BLOCK, end - start);
    void *codes = code_at(held, held.encoding, index);
    if (held.encoding == SCALED_INT8) encode_block(codes, held.scales + index / SCALE_BLOCK, values, count);
    else {
      FOR_VECTORS(count, {
        Mask whole = codes_of_16_bits(held.encoding, load_some(values + at, left));
        for (Index lane = 0; lane < least(left, LANES); lane++)
          ((int16_t *)codes)[at + lane] = (int16_t)whole[lane];
      });
    }
  }
}

static void decode_units(const void *job, Index first, Index end, Scratch *scratch) {
  const Coding *coding = job;
  const Index length = coding->loops.levels[0].size, stretches = ceil_divide(length, CODED_IN_A_UNIT);
  for (Index unit = first; unit < end; unit++) {
    Index offsets[MOST_OPERANDS], start = unit % stretches * CODED_IN_A_UNIT;
    find_offsets(&coding->loops, 1, unit / stretches, offsets);
    Encoded held = coding->held;
    held.first += offsets[1] + start;
    widen_runs(coding->values + offsets[0] + start, 0, held, 0, 1, least(CODED_IN_A_UNIT, length - start), 0);
  }
}

static Outcome read_coding(const Call *call, Coding *coding) {
  const Tensor *values = &call->tensors[0], *codes = &call->tensors[1];
  TRY(read_compact(call, codes, &coding->held));
  REQUIRE(values->dtype == DTYPE && values->count == codes->count);
  REQUIRE(plan_loops(&coding->loops, values, 0, (const Tensor *[]){values, codes}, 2));
  coding->values = values->data;
  const Index *steps = coding->loops.levels[0].steps;
  return steps[0] == 1 && steps[1] == 1 ? DONE : DECLINED;
}

static Outcome run_encode(const Call *call) {
  Coding coding;
  TRY(read_coding(call, &coding));
  REQUIRE(coding.loops.depth == 1 && coding.held.first % SCALE_BLOCK == 0);
  const Index count = call->tensors[0].count;
  return share(call, (Work){encode_units, &coding, ceil_divide(count, CODED_IN_A_UNIT),
                            (double)count * ENCODING_COST});
}

static Outcome run_decode(const Call *call) {
  Coding coding;
  TRY(read_coding(call, &coding));
  Index units = steps_from(&coding.loops, 1) * ceil_divide(coding.loops.levels[0].size, CODED_IN_A_UNIT);
  return share(call, (Work){decode_units, &coding, units, (double)call->tensors[0].count * DECODING_COST});
}

#define COMPACT_KERNELS \
  {"encode", run_encode}, {"decode", run_decode}, {"compactProduct", run_compact_product},

// Draws from MT19937, exactly as src/backends/js/random does. The operands are the output and the generator's
// words, and the first number says how many of those have been used.
#pragma once
#include "../common/workers.h"
#include "vector.h"
#include <math.h>

enum { STATE_WORDS = 624, FAR_WORD = 397, WORDS_AT_A_TIME = 2048 };

typedef struct {
  uint32_t *words;
  Index position;
} Stream;

INLINE uint32_t twisted(uint32_t word, uint32_t next, uint32_t distant) {
  return distant ^ ((word & 0x80000000) | (next & 0x7fffffff)) >> 1 ^ (-(next & 1) & 0x9908b0df);
}

static void twist(uint32_t *words) {
  enum { NEAR_WORD = STATE_WORDS - FAR_WORD, LAST = STATE_WORDS - 1 };
  for (int at = 0; at < NEAR_WORD; at++) words[at] = twisted(words[at], words[at + 1], words[at + FAR_WORD]);
  for (int at = NEAR_WORD; at < LAST; at++)
    words[at] = twisted(words[at], words[at + 1], words[at - NEAR_WORD]);
  words[LAST] = twisted(words[LAST], words[0], words[FAR_WORD - 1]);
}

static void draw_words(Stream *stream, uint32_t *restrict out, Index count) {
  while (count > 0) {
    if (stream->position == STATE_WORDS) twist(stream->words), stream->position = 0;
    Index taken = least(count, STATE_WORDS - stream->position);
    const uint32_t *words = stream->words + stream->position;
    for (Index at = 0; at < taken; at++) {
      uint32_t word = words[at] ^ words[at] >> 11;
      word ^= word << 7 & 0x9d2c5680;
      word ^= word << 15 & 0xefc60000;
      out[at] = word ^ word >> 18;
    }
    stream->position += taken, out += taken, count -= taken;
  }
}

static Outcome read_stream(const Call *call, Stream *stream) {
  const Tensor *out = &call->tensors[0], *words = &call->tensors[1];
  REQUIRE(is_run(out, DTYPE, out->count) && is_run(words, INT32, STATE_WORDS));
  REQUIRE(is_between(call->numbers[0], 0, STATE_WORDS));
  *stream = (Stream){words->data, (Index)call->numbers[0]};
  return DONE;
}

/** Two words make a fraction of 53 bits, which is compared with the probability. */
static Outcome run_bernoulli(const Call *call) {
  Stream stream;
  TRY(read_stream(call, &stream));
  REQUIRE(call->numbers[1] >= 0 && call->numbers[1] <= 1);
  int64_t bound = (int64_t)ceil(call->numbers[1] * 0x1p53);
  uint32_t words[WORDS_AT_A_TIME];
  for (Index done = 0; done < call->tensors[0].count; done += WORDS_AT_A_TIME / 2) {
    Index count = least(WORDS_AT_A_TIME / 2, call->tensors[0].count - done);
    Element *out = (Element *)call->tensors[0].data + done;
    draw_words(&stream, words, 2 * count);
    for (Index at = 0; at < count; at++) {
      out[at] = (Element)(int32_t)(((int64_t)(words[2 * at] & 0x1fffff) << 32 | words[2 * at + 1]) < bound);
    }
  }
  return DONE;
}

#ifdef FOR_float32
/** One word makes a fraction of 24 bits. */
static void draw_uniform(Stream *stream, float *out, Index count, float low, float width) {
  uint32_t words[WORDS_AT_A_TIME];
  for (Index done = 0; done < count; done += WORDS_AT_A_TIME) {
    Index taken = least(WORDS_AT_A_TIME, count - done);
    draw_words(stream, words, taken);
    for (Index at = 0; at < taken; at++)
      out[done + at] = (float)((int32_t)(words[at] & 0xffffff) * (width * 0x1p-24) + low);
  }
}

/** The numbers go on with the lowest value and the highest. */
static Outcome run_uniform(const Call *call) {
  Stream stream;
  TRY(read_stream(call, &stream));
  float low = (float)call->numbers[1];
  draw_uniform(&stream, call->tensors[0].data, call->tensors[0].count, low, (float)call->numbers[2] - low);
  return DONE;
}

enum { NORMAL_BLOCK = 16, SPOKES = 256 };
static const double FULL_TURN = 6.283185307179586;

typedef struct {
  float *values;
  double mean, deviation, sines[SPOKES + 1], cosines[SPOKES + 1];
} Normals;

/** Box-Muller, step for step as `transformFloat32` in continuous.ts, so that back ends draw the same numbers.
 */
static void transform_blocks(const void *job, Index first, Index end, Scratch *scratch) {
  const Normals *normals = job;
  for (Index block = first; block < end; block++) {
    float *radii = normals->values + block * NORMAL_BLOCK, *angles = radii + NORMAL_BLOCK / 2;
    for (int at = 0; at < NORMAL_BLOCK / 2; at++) {
      double radius = sqrt(-2 * log(1 - (double)radii[at])) * normals->deviation;
      float turns = angles[at];
      // Another thread of JavaScript could have written anything here.
      int spoke = turns > 0 && turns < 1 ? (int)((double)turns * SPOKES + 0.5) : 0;
      double rest = (float)FULL_TURN * turns - spoke * (FULL_TURN / SPOKES), square = rest * rest;
      double along = radius * (1 - square * (1.0 / 2 - square * (1.0 / 24)));
      double across = radius * rest * (1 - square * (1.0 / 6));
      radii[at] = (float)(normals->cosines[spoke] * along - normals->sines[spoke] * across + normals->mean);
      angles[at] = (float)(normals->sines[spoke] * along + normals->cosines[spoke] * across + normals->mean);
    }
  }
}

/** The numbers go on with the mean and the deviation. A ragged end is covered by drawing the last block
 * again. */
static Outcome run_normal(const Call *call) {
  Stream stream;
  TRY(read_stream(call, &stream));
  Index count = call->tensors[0].count;
  REQUIRE(count >= NORMAL_BLOCK);
  Normals normals = {call->tensors[0].data, call->numbers[1], call->numbers[2]};
  for (int spoke = 0; spoke <= SPOKES; spoke++) {
    normals.sines[spoke] = sin(spoke * (FULL_TURN / SPOKES));
    normals.cosines[spoke] = cos(spoke * (FULL_TURN / SPOKES));
  }
  draw_uniform(&stream, normals.values, count, 0, 1);
  TRY(share(call, (Work){transform_blocks, &normals, count / NORMAL_BLOCK, 6 * (double)count}));
  if (count % NORMAL_BLOCK == 0) return DONE;
  normals.values += count - NORMAL_BLOCK;
  draw_uniform(&stream, normals.values, NORMAL_BLOCK, 0, 1);
  transform_blocks(&normals, 0, 1, NULL);
  return DONE;
}

#define RANDOM_KERNELS {"bernoulli", run_bernoulli}, {"uniform", run_uniform}, {"normal", run_normal},
#else
#define RANDOM_KERNELS {"bernoulli", run_bernoulli},
#endif

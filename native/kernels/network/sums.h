// Sums along a row, for the kernels that normalize.
#pragma once
#include "../vector.h"

/** A long sum moves to double precision after this many elements, so that rounding errors do not pile up. */
enum { SUMMED_AT_A_TIME = 64 * LANES };

/** The sum of an expression of `at` and `left`, as in `FOR_VECTORS`. What it gives beyond `left` is dropped.
 */
#define SUM_OVER(count, term) \
  ({ \
    double whole_sum = 0; \
    for (Index stretch = 0, sum_end = (count); stretch < sum_end; stretch += SUMMED_AT_A_TIME) { \
      Vector even_sum = splat(0), odd_sum = splat(0); \
      FOR_VECTORS(least(SUMMED_AT_A_TIME, sum_end - stretch), { \
        const Index place = stretch + at; \
        Vector next_sum = even_sum + padded(({ \
                                              const Index at = place; \
                                              term; \
                                            }), \
                                            left, 0); \
        even_sum = odd_sum, odd_sum = next_sum; \
      }); \
      whole_sum += sum_of_lanes(even_sum + odd_sum); \
    } \
    whole_sum; \
  })

/** The sums of a run's distances from a guess at its mean, and of their squares. */
typedef struct {
  double distances, squares;
} Deviations;

static double sum_of_run(const Element *run, Index count) {
  return SUM_OVER(count, load_some(run + at, left));
}

INLINE Vector squared(Vector x) { return x * x; }

static Deviations deviations_from(Element guess, const Element *run, Index count) {
  return (Deviations){SUM_OVER(count, load_some(run + at, left) - guess),
                      SUM_OVER(count, squared(load_some(run + at, left) - guess))};
}

typedef struct {
  double mean, variance;
} Moments;

/** The distances correct the guess, so that equal elements have exactly their value as mean, and no variance.
 */
static inline Moments moments_from(Element guess, Deviations deviations, Index count) {
  double error = deviations.distances / (double)count,
         variance = deviations.squares / (double)count - error * error;
  return (Moments){error - error == 0 ? guess + error : guess, variance < 0 ? 0 : variance};
}

static Moments moments_of_run(const Element *run, Index count) {
  Element guess = (Element)(sum_of_run(run, count) / (double)count);
  return moments_from(guess, deviations_from(guess, run, count), count);
}

// What a kernel is given, and how it is listed.
//
// Every tensor of a call has been checked to lie inside its array, and none is empty. How the tensors relate
// to each other has not been checked: a kernel must REQUIRE whatever its addresses depend on.
#pragma once
#include "system.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Index;

enum { MOST_AXES = 24, MOST_TENSORS = 10, MOST_NUMBERS = 24 };

/** In the order of `ARRAY_TYPES` in src/core/dtype.ts. `ABSENT` marks an operand that was left out. */
typedef enum { BOOL, UINT8, INT8, INT16, INT32, INT64, FLOAT32, FLOAT64, ABSENT } DType;

typedef struct {
  /** The first element. */
  void *data;
  DType dtype;
  int rank;
  /** From 1 to 2^31 - 1. */
  Index count;
  bool is_contiguous;
  /** Strides count elements, and may be zero or negative. */
  Index shape[MOST_AXES], strides[MOST_AXES];
} Tensor;

/** A kernel that declines, or finds no memory, has changed no input. Its call goes to the next back end. */
typedef enum { DONE, DECLINED, MALFORMED } Outcome;

#define REQUIRE(condition) \
  do { \
    if (!(condition)) return MALFORMED; \
  } while (0)

/** Passes on any outcome but `DONE`. */
#define TRY(step) \
  do { \
    Outcome tried = (step); \
    if (tried != DONE) return tried; \
  } while (0)

typedef struct Call Call;

/** Maps runs of `count` neighbouring elements. `out` may be one of the inputs. */
typedef void Loop(void *out, const void *const *inputs, Index count);

typedef struct {
  const char *name;
  Outcome (*run)(const Call *call);
  /** For kernels that share a `run`: the loop of this one, and its rough nanoseconds for an element. */
  Loop *loop;
  double cost;
} Kernel;

/** A matrix in memory, with steps in elements. */
typedef struct {
  void *data;
  Index row_step, column_step;
} Matrix;

typedef enum { SUM, LARGEST, SMALLEST, FOLD_COUNT } Fold;

/** The kernels of one dtype for one instruction set, and the parts of them that shared code needs. */
typedef struct {
  /** Ends with one that has no name. */
  const Kernel *kernels;
  void (*copy_matrix)(Matrix to, Matrix from, Index rows, Index columns);
  /** Folds `rows` contiguous rows into one. Sums of integers are `int64`. */
  void (*fold[FOLD_COUNT])(void *out, const void *input, Index rows, Index row_step, Index columns);
} Family;

struct Call {
  const Kernel *kernel;
  /** The dtype under which the kernel is listed. */
  DType dtype;
  /** By dtype. */
  const Family *const *families;
  struct Workers *workers;
  struct Loans *loans;
  /** Outputs come first. Those that were not given are `ABSENT`, and such numbers are 0. */
  Tensor tensors[MOST_TENSORS];
  double numbers[MOST_NUMBERS];
};

static inline Index least(Index one, Index other) { return one < other ? one : other; }
static inline Index most(Index one, Index other) { return one > other ? one : other; }
static inline Index magnitude(Index value) { return value < 0 ? -value : value; }
static inline Index ceil_divide(Index count, Index size) { return (count + size - 1) / size; }
static inline Index round_up(Index count, Index size) { return ceil_divide(count, size) * size; }

/** The size of the fewest equal parts, each a multiple of `grain`, that are no larger than about `largest`.
 */
static inline Index even_part(Index count, Index largest, Index grain) {
  return round_up(ceil_divide(count, ceil_divide(count, most(largest, grain))), grain);
}

static inline Index bytes_of(DType dtype) {
  static const char sizes[] = {1, 1, 1, 2, 4, 8, 4, 8, 0};
  return sizes[dtype];
}

/** Whether a number is whole and in a range, so that it may be converted. */
static inline bool is_between(double number, Index lowest, Index highest) {
  return number >= (double)lowest && number <= (double)highest && number == (double)(Index)number;
}

static inline bool is_run(const Tensor *tensor, DType dtype, Index count) {
  return tensor->dtype == dtype && tensor->is_contiguous && tensor->count == count;
}

static inline bool is_optional_run(const Tensor *tensor, DType dtype, Index count) {
  return tensor->dtype == ABSENT || is_run(tensor, dtype, count);
}

/** The size of an axis that is counted from the end, starting at 1. Axes that the tensor lacks have size 1.
 */
static inline Index size_from_end(const Tensor *tensor, int place) {
  return place <= tensor->rank ? tensor->shape[tensor->rank - place] : 1;
}

/** Its stride, which is 0 where the size is 1. */
static inline Index step_from_end(const Tensor *tensor, int place) {
  return size_from_end(tensor, place) == 1 ? 0 : tensor->strides[tensor->rank - place];
}

/** How many elements the axes from `first` on hold. */
static inline Index count_from(const Tensor *tensor, int first) {
  Index count = 1;
  for (int axis = first; axis < tensor->rank; axis++) count *= tensor->shape[axis];
  return count;
}

static inline Matrix turned(Matrix matrix) {
  return (Matrix){matrix.data, matrix.column_step, matrix.row_step};
}

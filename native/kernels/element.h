// The dtype that is being compiled. `Bits` is the signed integer of the same width.
#pragma once
#include "../common/call.h"

#if defined FOR_float32
typedef float Element;
#define DTYPE FLOAT32
#define ELEMENT_BYTES 4
#elif defined FOR_float64
typedef double Element;
#define DTYPE FLOAT64
#define ELEMENT_BYTES 8
#elif defined FOR_int64
typedef int64_t Element;
#define DTYPE INT64
#define ELEMENT_BYTES 8
#elif defined FOR_int32
typedef int32_t Element;
#define DTYPE INT32
#define ELEMENT_BYTES 4
#elif defined FOR_int16
typedef int16_t Element;
#define DTYPE INT16
#define ELEMENT_BYTES 2
#elif defined FOR_int8
typedef int8_t Element;
#define DTYPE INT8
#define ELEMENT_BYTES 1
#elif defined FOR_uint8
typedef uint8_t Element;
#define DTYPE UINT8
#define ELEMENT_BYTES 1
#elif defined FOR_bool
typedef uint8_t Element;
#define DTYPE BOOL
#define ELEMENT_BYTES 1
#endif

#if ELEMENT_BYTES == 8
typedef int64_t Bits;
#elif ELEMENT_BYTES == 4
typedef int32_t Bits;
#elif ELEMENT_BYTES == 2
typedef int16_t Bits;
#else
typedef int8_t Bits;
#endif

#if defined FOR_float32 || defined FOR_float64
#define IS_FLOAT 1
#else
#define IS_FLOAT 0
#endif

#if IS_FLOAT || defined FOR_int32
#define HAS_PRODUCTS 1
#else
#define HAS_PRODUCTS 0
#endif

/** The first for 32 bits, the second for 64. */
#if ELEMENT_BYTES == 4
#define BY_WIDTH(single, wide) single
#else
#define BY_WIDTH(single, wide) wide
#endif

/** Part of a matrix, from a row and a column on. */
static inline Matrix matrix_from(Matrix matrix, Index row, Index column) {
  matrix.data = (Element *)matrix.data + row * matrix.row_step + column * matrix.column_step;
  return matrix;
}

/** The last two axes of a tensor, at an offset. */
static inline Matrix matrix_of(const Tensor *tensor, Index offset) {
  return (Matrix){(Element *)tensor->data + offset, step_from_end(tensor, 2), step_from_end(tensor, 1)};
}

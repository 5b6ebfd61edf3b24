// Every kernel is written once, for an `Element`. This file is compiled for each dtype and instruction set,
// with FOR_float32 or the like defined, and with FAMILY as the name of what it exports.
#include "../common/reduce.h"
#include "arithmetic.h"
#include "convert.h"
#include "folds.h"
#include "indexed.h"
#include "move.h"
#if HAS_PRODUCTS
#include "products/matmul.h"
#endif
#ifdef FOR_float32
#include "compact.h"
#endif
#if IS_FLOAT
#include "cumsum.h"
#include "math/functions.h"
#include "network/attention-gradient.h"
#include "network/attention.h"
#include "network/batch-norm.h"
#include "network/layer-norm.h"
#include "network/optimizers.h"
#include "network/pooling.h"
#include "network/softmax.h"
#include "products/convolution-input-gradient.h"
#include "products/convolution-weight-gradient.h"
#include "products/convolution.h"
#include "random.h"
#endif

// clang-format off
static const Kernel KERNELS[] = {
  ARITHMETIC_KERNELS
  CONVERT_KERNELS
  FOLD_KERNELS
  INDEXED_KERNELS
#if HAS_PRODUCTS
  MATMUL_KERNELS
#endif
#ifdef FOR_float32
  COMPACT_KERNELS
#endif
#if IS_FLOAT
  CUMSUM_KERNELS
  FUNCTION_KERNELS
  ATTENTION_KERNELS
  ATTENTION_GRADIENT_KERNELS
  BATCH_NORM_KERNELS
  LAYER_NORM_KERNELS
  OPTIMIZER_KERNELS
  POOLING_KERNELS
  SOFTMAX_KERNELS
  CONVOLUTION_KERNELS
  CONVOLUTION_INPUT_GRADIENT_KERNELS
  CONVOLUTION_WEIGHT_GRADIENT_KERNELS
  RANDOM_KERNELS
#endif
  {NULL},
};
// clang-format on

const Family FAMILY = {
    KERNELS, copy_matrix, {[SUM] = fold_sum, [LARGEST] = fold_largest, [SMALLEST] = fold_smallest}};

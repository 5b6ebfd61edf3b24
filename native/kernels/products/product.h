// A batch of matrix products, as each way of computing one is given it.
#pragma once
#include "../../common/loops.h"
#include "../encodings.h"

typedef struct {
  Matrix out, left, right;
  Index rows, columns, depth;
  /** Contiguous. At most one is given. */
  const Element *row_bias, *column_bias;
  /** Over the output, the left and the right. */
  const Loops *batch;
  /** Whether this is the transpose of the product that `batch` was planned for. */
  bool is_turned;
  /** Unless it is `PLAIN`, the factor that was given on the right. Of its matrix, only the steps then count.
   */
  Encoded compact;
  /** Whether it is subtracted from what the output holds. Only `multiply_in_blocks` heeds this. */
  bool subtracts;
} Product;

static inline Product turned_product(Product given) {
  return (Product){turned(given.out), turned(given.right), turned(given.left), given.columns,
                   given.rows,        given.depth,         given.column_bias,  given.row_bias,
                   given.batch,       !given.is_turned,    given.compact,
                   given.subtracts};
}

/** One product of the batch. */
static inline Product member_of(const Product *product, Index index) {
  Product member = *product;
  Index offsets[MOST_OPERANDS] = {0};
  find_offsets(product->batch, 0, index, offsets);
  member.compact.first += offsets[2];
  member.out.data = (Element *)member.out.data + offsets[0];
  member.left.data = (Element *)member.left.data + offsets[product->is_turned ? 2 : 1];
  member.right.data = (Element *)member.right.data + offsets[product->is_turned ? 1 : 2];
  return member;
}

/** The right factor's elements. One that is compact is never turned to be read in this way. */
INLINE Encoded right_elements(const Product *product, Encoding encoding) {
  return encoding == PLAIN ? (Encoded){PLAIN, product->right.data} : product->compact;
}

static inline double multiplications_in(const Product *product) {
  return (double)(steps_from(product->batch, 0) * product->rows * product->columns) * (double)product->depth;
}

INLINE Element bias_at(const Product *product, Index row, Index column) {
  return product->row_bias ? product->row_bias[row] : product->column_bias ? product->column_bias[column] : 0;
}

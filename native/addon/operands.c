#include "operands.h"

static const Index MOST_ELEMENTS = INT32_MAX;

static const ArrayKind KINDS[] = {
    [BOOL] = UINT8_ARRAY,  [UINT8] = UINT8_ARRAY,    [INT8] = INT8_ARRAY,       [INT16] = INT16_ARRAY,
    [INT32] = INT32_ARRAY, [INT64] = BIGINT64_ARRAY, [FLOAT32] = FLOAT32_ARRAY, [FLOAT64] = FLOAT64_ARRAY,
};

/** Another thread could be changing the words, so each is read once. */
typedef struct {
  const volatile double *next, *end;
} Words;

static bool take(Words *words, Index lowest, Index highest, Index *number) {
  if (words->next == words->end) return false;
  double word = *words->next++;
  if (!is_between(word, lowest, highest)) return false;
  *number = (Index)word;
  return true;
}

static Outcome read_tensor(Env env, Tensor *tensor, Words *words, Value given) {
  Index dtype, offset, rank;
  REQUIRE(take(words, 0, ABSENT, &dtype));
  if (dtype == ABSENT) return DONE;
  TypedArray array;
  REQUIRE(read_typed_array(env, given, &array) && array.kind == KINDS[dtype]);
  // An empty view may have any offset and strides, and is not worth telling from a wrong one.
  if (!take(words, 0, MOST_ELEMENTS, &offset) || !take(words, 0, MOST_AXES, &rank)) return DECLINED;
  Index count = 1, lowest = offset, highest = offset;
  for (int axis = 0; axis < rank; axis++) {
    Index size, stride;
    if (!take(words, 1, MOST_ELEMENTS, &size) || !take(words, -MOST_ELEMENTS, MOST_ELEMENTS, &stride))
      return DECLINED;
    if ((count *= size) > MOST_ELEMENTS) return DECLINED;
    *(stride < 0 ? &lowest : &highest) += (size - 1) * stride;
    tensor->shape[axis] = size;
    tensor->strides[axis] = stride;
  }
  REQUIRE(lowest >= 0 && (size_t)highest < array.length && array.data);
  tensor->data = (char *)array.data + offset * bytes_of((DType)dtype);
  tensor->dtype = (DType)dtype;
  tensor->rank = (int)rank;
  tensor->count = count;
  tensor->is_contiguous = true;
  for (Index axis = rank - 1, step = 1; axis >= 0; step *= tensor->shape[axis--]) {
    if (tensor->shape[axis] != 1 && tensor->strides[axis] != step) tensor->is_contiguous = false;
  }
  return DONE;
}

Outcome read_call(Env env, Call *call, const double *given, size_t word_count, const Value *arrays,
                  size_t array_count) {
  Words words = {given, given + word_count};
  Index number_count;
  if (!take(&words, 0, MOST_NUMBERS, &number_count)) return DECLINED;
  REQUIRE(number_count <= words.end - words.next && array_count <= MOST_TENSORS);
  for (int index = 0; index < MOST_NUMBERS; index++)
    call->numbers[index] = index < number_count ? *words.next++ : 0;
  for (size_t index = 0; index < MOST_TENSORS; index++) {
    Tensor *tensor = &call->tensors[index];
    tensor->data = NULL;
    tensor->dtype = ABSENT;
    tensor->rank = 0;
    tensor->count = 0;
    tensor->is_contiguous = false;
    if (index < array_count) TRY(read_tensor(env, tensor, &words, arrays[index]));
  }
  return DONE;
}

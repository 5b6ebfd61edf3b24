#include "loans.h"
#include "system.h"

enum { LARGEST_KEPT = 16 << 20, LARGE_PAGE = 2 << 20 };
static const Index LARGEST_LOAN = (Index)1 << 35;

// Under the sanitizer every buffer has just the size that was asked for, so that it sees any overrun.
#ifdef EXACT_BUFFERS
static const bool IS_EXACT = true;
#else
static const bool IS_EXACT = false;
#endif

void free_buffer(Buffer *buffer) {
  free_aligned(buffer->memory);
  *buffer = (Buffer){0};
}

bool reserve(Buffer *buffer, Index bytes) {
  if (IS_EXACT ? bytes == buffer->bytes : bytes <= buffer->bytes) return true;
  free_buffer(buffer);
  if (bytes > LARGEST_LOAN || !(buffer->memory = allocate_aligned((size_t)bytes))) return false;
  if (bytes >= LARGE_PAGE) prefer_large_pages(buffer->memory, (size_t)bytes);
  buffer->bytes = bytes;
  return true;
}

void trim_buffer(Buffer *buffer) {
  if (buffer->bytes > LARGEST_KEPT) free_buffer(buffer);
}

void *borrow(const Call *call, Index count, Index element_bytes) {
  Loans *loans = call->loans;
  if (loans->count == MOST_LOANS || count > LARGEST_LOAN / element_bytes) return NULL;
  Buffer *buffer = &loans->buffers[loans->count++];
  return reserve(buffer, count * element_bytes) ? buffer->memory : NULL;
}

void repay(Loans *loans, int kept) {
  while (loans->count > kept) trim_buffer(&loans->buffers[--loans->count]);
}

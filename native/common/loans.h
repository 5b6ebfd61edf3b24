// Temporary memory for kernels. Buffers are kept between calls, since fresh pages cost more than most
// kernels.
#pragma once
#include "call.h"

typedef struct {
  void *memory;
  Index bytes;
} Buffer;

/** Makes room for `bytes`, without keeping the contents. Tells whether there was memory. */
bool reserve(Buffer *buffer, Index bytes);
/** Frees it if it is too large to keep. */
void trim_buffer(Buffer *buffer);
void free_buffer(Buffer *buffer);

enum { MOST_LOANS = 32 };

typedef struct Loans {
  Buffer buffers[MOST_LOANS];
  int count;
} Loans;

/** Room for `count` elements until the call ends, or NULL. */
void *borrow(const Call *call, Index count, Index element_bytes);
/** Ends every loan but the first `kept`. */
void repay(Loans *loans, int kept);

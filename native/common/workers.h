// Shares a kernel's units of work among threads, behind a synchronous call.
#pragma once
#include "call.h"

enum { MOST_THREADS = 32 };

/** What one thread has to itself during a job. */
typedef struct {
  /** Starts on a cache line. */
  void *memory;
  /** -1 when the job starts. A task may note here what it has left in `memory` for the next. */
  Index holding[2];
} Scratch;

typedef struct {
  /** Computes units `first` up to `end`. Results must not depend on how the units are grouped. */
  void (*task)(const void *job, Index first, Index end, Scratch *scratch);
  const void *job;
  Index units;
  /** Rough nanoseconds on one thread. */
  double cost;
  Index scratch_bytes;
} Work;

typedef struct Workers Workers;

/** No thread starts until there is work for it. Gives NULL, or memory to pass to `free_aligned` once stopped.
 */
Workers *create_workers(void);
/** From 1 to `MOST_THREADS`, the caller included. */
void limit_workers(Workers *workers, int threads);
/** Ends the threads and frees their scratch space, until there is work again. */
void stop_helpers(Workers *workers);
Index tasks_done_by_helpers(const Workers *workers);

/** How many threads would share a job of this cost. */
int threads_for(const Call *call, double cost);
/** Declines, having done nothing, if there is no memory for scratch space. */
Outcome share(const Call *call, Work work);

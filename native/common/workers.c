// Each thread has a range of the units, the same in every job, so that it finds in its own cache what the
// last kernel wrote. When that is done it takes from the others' ranges, so a thread that is late holds
// nothing up.
#include "workers.h"
#include "loans.h"
#include "system.h"
#include <stdatomic.h>
#include <string.h>

// All times are in nanoseconds.
/** A smaller share is over before another thread could help. */
static const double SMALLEST_SHARE = 3e3;
static const double SHORTEST_TASK = 2e3;
enum { TASKS_PER_THREAD = 24 };
/** A waiting thread keeps its core for this long, and then offers it to others between looks. */
static const double EAGER_TIME = 30e3;
/** How long an idle thread looks for the next job before it sleeps. Waking it takes longer than many kernels.
 */
static const double IDLE_TIME = 1e6;

typedef struct {
  /** Counts the jobs that this thread has been asked to join. */
  _Alignas(CACHE_LINE) atomic_uint invitations;
  atomic_bool is_asleep;
  /** The part of its range that nobody has claimed. */
  _Alignas(CACHE_LINE) _Atomic Index next;
  Index end;
  _Alignas(CACHE_LINE) Buffer scratch;
  Index tasks_done;
  Thread *thread;
  Workers *workers;
} Seat;

struct Workers {
  /** The caller has the first. */
  Seat seats[MOST_THREADS];
  /** A helper counts itself in before it looks whether the job is open, and reads the job only if it is. */
  _Alignas(CACHE_LINE) atomic_int helpers_inside;
  atomic_bool is_open, is_stopping;
  Work work;
  Index units_per_task;
  int threads_in_job;
  _Alignas(CACHE_LINE) int limit, started;
};

/** One step of waiting, which began at `start`. Gives how long that has been. */
static double wait_a_moment(double start) {
  for (int turn = 0; turn < 4; turn++) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __asm__ volatile("yield");
#endif
  }
  double waited = nanoseconds_now() - start;
  if (waited > EAGER_TIME) yield_core();
  return waited;
}

static void take_tasks(Workers *workers, int own) {
  const Work *work = &workers->work;
  Index size = workers->units_per_task;
  Scratch scratch = {workers->seats[own].scratch.memory, {-1, -1}};
  for (int turn = 0; turn < workers->threads_in_job; turn++) {
    Seat *seat = &workers->seats[(own + turn) % workers->threads_in_job];
    for (Index first; (first = atomic_fetch_add(&seat->next, size)) < seat->end;) {
      work->task(work->job, first, least(first + size, seat->end), &scratch);
      workers->seats[own].tasks_done++;
    }
  }
}

static void await_invitation(Thread *self, Seat *seat, unsigned seen) {
  for (double start = nanoseconds_now(); seat->invitations == seen;) {
    if (wait_a_moment(start) < IDLE_TIME) continue;
    seat->is_asleep = true;
    if (seat->invitations == seen) await_bell(self);
    seat->is_asleep = false;
  }
}

static void invite(Seat *seat) {
  seat->invitations++;
  if (seat->is_asleep && atomic_exchange(&seat->is_asleep, false)) ring_bell(seat->thread);
}

static void help(Thread *self, void *data) {
  Seat *seat = data;
  Workers *workers = seat->workers;
  int own = (int)(seat - workers->seats);
  for (;;) {
    unsigned seen = seat->invitations;
    if (workers->is_stopping) return;
    workers->helpers_inside++;
    if (workers->is_open && own < workers->threads_in_job) take_tasks(workers, own);
    workers->helpers_inside--;
    await_invitation(self, seat, seen);
  }
}

void stop_helpers(Workers *workers) {
  workers->is_stopping = true;
  for (; workers->started > 1; workers->started--) {
    Seat *seat = &workers->seats[workers->started - 1];
    invite(seat);
    join_thread(seat->thread);
  }
  workers->is_stopping = false;
  for (int index = 0; index < MOST_THREADS; index++) free_buffer(&workers->seats[index].scratch);
}

/** Gives how many threads there are, which is fewer than `wanted` if the system refuses more. */
static int start_helpers(Workers *workers, int wanted) {
  for (; workers->started < wanted; workers->started++) {
    Seat *seat = &workers->seats[workers->started];
    seat->workers = workers;
    if (!(seat->thread = start_thread(help, seat))) return workers->limit = workers->started;
  }
  return wanted;
}

Workers *create_workers(void) {
  Workers *workers = allocate_aligned(sizeof *workers);
  if (!workers) return NULL;
  memset(workers, 0, sizeof *workers);
  workers->limit = workers->started = 1;
  return workers;
}

void limit_workers(Workers *workers, int threads) {
  if (threads < workers->started) stop_helpers(workers);
  workers->limit = threads;
}

Index tasks_done_by_helpers(const Workers *workers) {
  Index total = 0;
  for (int index = 1; index < MOST_THREADS; index++) total += workers->seats[index].tasks_done;
  return total;
}

int threads_for(const Call *call, double cost) {
  double shares = cost / SMALLEST_SHARE;
  return shares >= call->workers->limit ? call->workers->limit : (int)most(1, (Index)shares);
}

static void run_together(Workers *workers, Work work, int threads) {
  double tasks = work.cost / SHORTEST_TASK;
  workers->work = work;
  workers->threads_in_job = threads;
  workers->units_per_task =
      ceil_divide(work.units, tasks < threads * TASKS_PER_THREAD ? (Index)tasks : threads * TASKS_PER_THREAD);
  for (int index = 0; index < threads; index++) {
    atomic_store_explicit(&workers->seats[index].next, work.units * index / threads, memory_order_relaxed);
    workers->seats[index].end = work.units * (index + 1) / threads;
  }
  workers->is_open = true;
  for (int index = 1; index < threads; index++) invite(&workers->seats[index]);
  take_tasks(workers, 0);
  workers->is_open = false;
  for (double start = nanoseconds_now(); workers->helpers_inside > 0;) wait_a_moment(start);
}

Outcome share(const Call *call, Work work) {
  Workers *workers = call->workers;
  int threads = start_helpers(workers, (int)least(threads_for(call, work.cost), work.units));
  for (int index = 0; index < threads; index++) {
    if (!reserve(&workers->seats[index].scratch, work.scratch_bytes)) return DECLINED;
  }
  if (threads > 1) run_together(workers, work, threads);
  else work.task(work.job, 0, work.units, &(Scratch){workers->seats[0].scratch.memory, {-1, -1}});
  for (int index = 0; index < threads; index++) trim_buffer(&workers->seats[index].scratch);
  return DONE;
}

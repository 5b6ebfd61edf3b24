#define _GNU_SOURCE
#include "system.h"
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#endif

/** Kernels keep their large buffers in scratch space. */
enum { STACK_BYTES = 512 * 1024 };

struct Thread {
  void (*run)(Thread *self, void *data);
  void *data;
#ifdef _WIN32
  HANDLE handle, bell;
#else
  pthread_t handle;
  pthread_mutex_t lock;
  pthread_cond_t bell;
  bool has_rung;
#endif
};

#ifdef _WIN32

void *allocate_aligned(size_t bytes) { return _aligned_malloc(bytes, CACHE_LINE); }
void free_aligned(void *memory) { _aligned_free(memory); }

// Large pages need a privilege, and the collector soon frees what would be discarded.
void prefer_large_pages(void *memory, size_t bytes) {}
void discard_pages(void *memory, size_t bytes) {}

void *find_in_host(const char *name) { return (void *)GetProcAddress(GetModuleHandleW(NULL), name); }

double nanoseconds_now(void) {
  LARGE_INTEGER ticks, rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  return 1e9 * (double)ticks.QuadPart / (double)rate.QuadPart;
}

void yield_core(void) { SwitchToThread(); }

static DWORD WINAPI enter_thread(void *given) {
  Thread *self = given;
  self->run(self, self->data);
  return 0;
}

Thread *start_thread(void (*run)(Thread *self, void *data), void *data) {
  Thread *thread = malloc(sizeof *thread);
  if (!thread) return NULL;
  *thread = (Thread){.run = run, .data = data, .bell = CreateEventW(NULL, FALSE, FALSE, NULL)};
  if (thread->bell) {
    thread->handle =
        CreateThread(NULL, STACK_BYTES, enter_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle) return thread;
    CloseHandle(thread->bell);
  }
  free(thread);
  return NULL;
}

void await_bell(Thread *self) { WaitForSingleObject(self->bell, INFINITE); }
void ring_bell(Thread *thread) { SetEvent(thread->bell); }

void join_thread(Thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
  CloseHandle(thread->bell);
  free(thread);
}

#else

void *allocate_aligned(size_t bytes) {
  void *memory;
  return posix_memalign(&memory, CACHE_LINE, bytes) == 0 ? memory : NULL;
}

void free_aligned(void *memory) { free(memory); }

/** Advises on the pages that lie wholly inside the memory. */
static void advise(void *memory, size_t bytes, int advice) {
  uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  uintptr_t start = ((uintptr_t)memory + page - 1) / page * page,
            end = ((uintptr_t)memory + bytes) / page * page;
  if (start < end) madvise((void *)start, end - start, advice);
}

void prefer_large_pages(void *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
  advise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void discard_pages(void *memory, size_t bytes) { advise(memory, bytes, MADV_DONTNEED); }

void *find_in_host(const char *name) { return dlsym(RTLD_DEFAULT, name); }

double nanoseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

void yield_core(void) { sched_yield(); }

static void *enter_thread(void *given) {
  Thread *self = given;
  // Signals are for the program's own threads.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  self->run(self, self->data);
  return NULL;
}

Thread *start_thread(void (*run)(Thread *self, void *data), void *data) {
  Thread *thread = malloc(sizeof *thread);
  if (!thread) return NULL;
  *thread =
      (Thread){.run = run, .data = data, .lock = PTHREAD_MUTEX_INITIALIZER, .bell = PTHREAD_COND_INITIALIZER};
  pthread_attr_t settings;
  pthread_attr_init(&settings);
  pthread_attr_setstacksize(&settings, STACK_BYTES);
  int error = pthread_create(&thread->handle, &settings, enter_thread, thread);
  pthread_attr_destroy(&settings);
  if (error == 0) return thread;
  free(thread);
  return NULL;
}

void await_bell(Thread *self) {
  pthread_mutex_lock(&self->lock);
  while (!self->has_rung) pthread_cond_wait(&self->bell, &self->lock);
  self->has_rung = false;
  pthread_mutex_unlock(&self->lock);
}

void ring_bell(Thread *thread) {
  pthread_mutex_lock(&thread->lock);
  thread->has_rung = true;
  pthread_mutex_unlock(&thread->lock);
  pthread_cond_signal(&thread->bell);
}

void join_thread(Thread *thread) {
  pthread_join(thread->handle, NULL);
  pthread_cond_destroy(&thread->bell);
  pthread_mutex_destroy(&thread->lock);
  free(thread);
}

#endif

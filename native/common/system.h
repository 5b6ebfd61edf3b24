// All that differs between operating systems.
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { CACHE_LINE = 64 };

/** Memory that starts on a cache line, or NULL. */
void *allocate_aligned(size_t bytes);
void free_aligned(void *memory);

/** Asks for large pages, which are much quicker to touch for the first time. Contents are unchanged. */
void prefer_large_pages(void *memory, size_t bytes);
/** Lets the system take the pages back. Contents become unspecified. */
void discard_pages(void *memory, size_t bytes);

/** A function that the running program exports, or NULL. */
void *find_in_host(const char *name);

double nanoseconds_now(void);
void yield_core(void);

/** A thread, and a bell on which it can sleep. A ring that comes early is remembered. */
typedef struct Thread Thread;

/** Gives NULL if the system refuses. */
Thread *start_thread(void (*run)(Thread *self, void *data), void *data);
void await_bell(Thread *self);
void ring_bell(Thread *thread);
/** Waits for it to end, and frees it. */
void join_thread(Thread *thread);

// Weak references that can be polled. JavaScript's own keep their targets alive until the running code
// returns to the event loop, which a training loop never does.
#pragma once
#include "node-api.h"

typedef struct {
  /** By ticket. NULL where nothing is watched. */
  Reference *references;
  size_t room;
} Watchlist;

/** Watches `object` in place of whatever had this ticket. Tells whether it could. */
bool watch_object(Env env, Watchlist *list, size_t ticket, Value object);
/** Whether the collector has taken the object that has this ticket. */
bool is_collected(Env env, const Watchlist *list, size_t ticket);
void free_watchlist(Env env, Watchlist *list);

#include "watch.h"
#include <stdlib.h>
#include <string.h>

static bool make_room(Watchlist *list, size_t ticket) {
  if (ticket < list->room) return true;
  size_t room = 2 * ticket + 256;
  Reference *references = realloc(list->references, room * sizeof *references);
  if (!references) return false;
  memset(references + list->room, 0, (room - list->room) * sizeof *references);
  *list = (Watchlist){references, room};
  return true;
}

bool watch_object(Env env, Watchlist *list, size_t ticket, Value object) {
  if (!make_room(list, ticket)) return false;
  Reference *reference = &list->references[ticket];
  if (*reference) napi.delete_reference(env, *reference);
  *reference = NULL;
  return napi.create_reference(env, object, 0, reference) == NAPI_OK;
}

bool is_collected(Env env, const Watchlist *list, size_t ticket) {
  if (ticket >= list->room || !list->references[ticket]) return false;
  Value object;
  return napi.get_reference_value(env, list->references[ticket], &object) == NAPI_OK && !object;
}

void free_watchlist(Env env, Watchlist *list) {
  for (size_t ticket = 0; ticket < list->room; ticket++) {
    if (list->references[ticket]) napi.delete_reference(env, list->references[ticket]);
  }
  free(list->references);
}

#include "node-api.h"
#include "../common/call.h"
#include "../common/system.h"

NodeApi napi;

bool link_node_api(void) {
#define LINK(name, ...) \
  if (!napi.name && !(napi.name = (__typeof__(napi.name))find_in_host("napi_" #name))) return false;
  NODE_API_FUNCTIONS(LINK)
  return true;
}

bool read_typed_array(Env env, Value value, TypedArray *array) {
  // Node leaves the kind as it is for an array of a kind that it does not know.
  array->kind = (ArrayKind)-1;
  return napi.get_typedarray_info(env, value, &array->kind, &array->length, &array->data, NULL, NULL) ==
         NAPI_OK;
}

bool read_whole_number(Env env, Value value, int64_t lowest, int64_t highest, int64_t *number) {
  double given;
  if (napi.get_value_double(env, value, &given) != NAPI_OK || !is_between(given, lowest, highest))
    return false;
  *number = (int64_t)given;
  return true;
}

Value make_number(Env env, double number) {
  Value result = NULL;
  napi.create_double(env, number, &result);
  return result;
}

Value refuse(Env env, const char *message) {
  napi.throw_type_error(env, NULL, message);
  return NULL;
}

// The part of Node-API that the addon uses. Its binary interface is stable, so declaring it here means that
// the addon builds with no headers of Node's. The functions are looked up on loading, so it links to nothing
// either.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Environment *Env;
typedef struct OpaqueValue *Value;
typedef struct OpaqueReference *Reference;
typedef struct OpaqueCallInfo *CallInfo;
typedef Value Callback(Env env, CallInfo info);
typedef void Finalizer(Env env, void *data, void *hint);

enum { NAPI_OK = 0 };
#define UNTIL_NUL SIZE_MAX

typedef enum {
  INT8_ARRAY = 0,
  UINT8_ARRAY = 1,
  INT16_ARRAY = 3,
  INT32_ARRAY = 5,
  FLOAT32_ARRAY = 7,
  FLOAT64_ARRAY = 8,
  BIGINT64_ARRAY = 9,
} ArrayKind;

/** Each has `napi_` before its name, takes the environment first, and gives a status. */
#define NODE_API_FUNCTIONS(EACH) \
  EACH(create_double, double number, Value *result) \
  EACH(create_function, const char *name, size_t length, Callback *callback, void *data, Value *result) \
  EACH(create_reference, Value value, uint32_t strength, Reference *result) \
  EACH(create_string_utf8, const char *text, size_t length, Value *result) \
  EACH(delete_reference, Reference reference) \
  EACH(get_cb_info, CallInfo info, size_t *count, Value *arguments, Value *receiver, void **data) \
  EACH(get_reference_value, Reference reference, Value *result) \
  EACH(get_typedarray_info, Value array, ArrayKind *kind, size_t *length, void **data, Value *buffer, \
       size_t *offset) \
  EACH(get_value_double, Value value, double *result) \
  EACH(get_value_string_utf8, Value value, char *text, size_t room, size_t *length) \
  EACH(set_instance_data, void *data, Finalizer *finalizer, void *hint) \
  EACH(set_named_property, Value object, const char *name, Value value) \
  EACH(throw_type_error, const char *code, const char *message)

#define AS_FIELD(name, ...) int (*name)(Env env, __VA_ARGS__);
typedef struct {
  NODE_API_FUNCTIONS(AS_FIELD)
} NodeApi;

extern NodeApi napi;

/** Fills in `napi`. Gives false if the host lacks a function. */
bool link_node_api(void);

typedef struct {
  ArrayKind kind;
  size_t length;
  void *data;
} TypedArray;

/** Each gives false for a value of another type. */
bool read_typed_array(Env env, Value value, TypedArray *array);
bool read_whole_number(Env env, Value value, int64_t lowest, int64_t highest, int64_t *number);

Value make_number(Env env, double number);
/** Throws a TypeError, and gives what a callback should then return. */
Value refuse(Env env, const char *message);

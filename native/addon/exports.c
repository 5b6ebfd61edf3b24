// What JavaScript can call. src/backends/native/addon.ts describes each function. Each thread of JavaScript
// that loads the addon gets a state of its own, and nothing is shared between them.
#include "../common/loans.h"
#include "../common/system.h"
#include "../common/workers.h"
#include "instructions.h"
#include "node-api.h"
#include "operands.h"
#include "watch.h"
#include <stdlib.h>
#include <string.h>

/** `INTERFACE` in addon.ts. Both go up when the meaning of a function or of a kernel's arguments changes. */
enum { INTERFACE = 2 };

enum { MOST_ARGUMENTS = 2 + MOST_TENSORS, LONGEST_NAME = 40, MOST_TICKETS = 1 << 26 };

typedef struct {
  const InstructionSet *instructions;
  /** By dtype. JavaScript knows a kernel by its place in its family, times `ABSENT`, plus its dtype. */
  Index kernel_counts[ABSENT];
  Workers *workers;
  Loans loans;
  Watchlist watchlist;
} State;

/** Arguments that were not given are `undefined`. */
typedef struct {
  State *state;
  size_t count;
  Value values[MOST_ARGUMENTS];
} Arguments;

static Arguments read_arguments(Env env, CallInfo info) {
  Arguments given = {.count = MOST_ARGUMENTS};
  napi.get_cb_info(env, info, &given.count, given.values, NULL, (void **)&given.state);
  return given;
}

static bool read_name(Env env, Value value, char name[static LONGEST_NAME]) {
  return napi.get_value_string_utf8(env, value, name, LONGEST_NAME, NULL) == NAPI_OK;
}

static Value use_instructions(Env env, CallInfo info) {
  Arguments given = read_arguments(env, info);
  char name[LONGEST_NAME];
  if (!read_name(env, given.values[0], name)) return refuse(env, "useInstructions: expected a name");
  const InstructionSet *set = find_instruction_set(name);
  if (!set) return NULL;
  given.state->instructions = set;
  for (int dtype = 0; dtype < ABSENT; dtype++) {
    Index count = 0;
    while (set->families[dtype]->kernels[count].name) count++;
    given.state->kernel_counts[dtype] = count;
  }
  Value result = NULL;
  napi.create_string_utf8(env, set->name, UNTIL_NUL, &result);
  return result;
}

static Value find_kernel(Env env, CallInfo info) {
  Arguments given = read_arguments(env, info);
  char name[LONGEST_NAME];
  Index dtype;
  if (!read_name(env, given.values[0], name) ||
      !read_whole_number(env, given.values[1], 0, ABSENT - 1, &dtype)) {
    return refuse(env, "findKernel: expected a name and a dtype");
  }
  for (Index place = 0; place < given.state->kernel_counts[dtype]; place++) {
    const Kernel *kernel = &given.state->instructions->families[dtype]->kernels[place];
    if (strcmp(kernel->name, name) == 0) return make_number(env, (double)(place * ABSENT + dtype));
  }
  return make_number(env, -1);
}

static Value run_kernel(Env env, CallInfo info) {
  Arguments given = read_arguments(env, info);
  State *state = given.state;
  Index number;
  TypedArray words;
  if (!read_whole_number(env, given.values[0], 0, INT32_MAX, &number) ||
      number / ABSENT >= state->kernel_counts[number % ABSENT] ||
      !read_typed_array(env, given.values[1], &words) || words.kind != FLOAT64_ARRAY || words.length == 0) {
    return refuse(env, "runKernel: expected a kernel's number and a description of its operands");
  }
  Call call;
  call.dtype = (DType)(number % ABSENT);
  call.families = state->instructions->families;
  call.kernel = &call.families[call.dtype]->kernels[number / ABSENT];
  call.workers = state->workers;
  call.loans = &state->loans;
  Outcome outcome = read_call(env, &call, words.data, words.length, given.values + 2, given.count - 2);
  if (outcome == DONE) outcome = call.kernel->run(&call);
  repay(&state->loans, 0);
  if (outcome == MALFORMED)
    return refuse(env, "runKernel: the operands do not fit their arrays or each other");
  return make_number(env, outcome == DONE);
}

static Value limit_threads(Env env, CallInfo info) {
  Arguments given = read_arguments(env, info);
  Index threads;
  if (!read_whole_number(env, given.values[0], 1, MOST_THREADS, &threads)) {
    return refuse(env, "limitThreads: expected a count");
  }
  limit_workers(given.state->workers, (int)threads);
  return NULL;
}

static Value tasks_done_by_workers(Env env, CallInfo info) {
  return make_number(env, (double)tasks_done_by_helpers(read_arguments(env, info).state->workers));
}

static Value watch(Env env, CallInfo info) {
  Arguments given = read_arguments(env, info);
  Index ticket;
  bool is_watched = read_whole_number(env, given.values[0], 0, MOST_TICKETS, &ticket) &&
                    watch_object(env, &given.state->watchlist, (size_t)ticket, given.values[1]);
  return is_watched ? NULL : refuse(env, "watch: expected a ticket and an object");
}

static Value was_collected(Env env, CallInfo info) {
  Arguments given = read_arguments(env, info);
  Index ticket;
  if (!read_whole_number(env, given.values[0], 0, MOST_TICKETS, &ticket)) {
    return refuse(env, "wasCollected: expected a ticket");
  }
  return make_number(env, is_collected(env, &given.state->watchlist, (size_t)ticket));
}

static bool read_bytes(Env env, CallInfo info, TypedArray *bytes) {
  return read_typed_array(env, read_arguments(env, info).values[0], bytes) && bytes->kind == UINT8_ARRAY;
}

static Value prepare_pages(Env env, CallInfo info) {
  TypedArray bytes;
  if (!read_bytes(env, info, &bytes)) return refuse(env, "preparePages: expected bytes");
  prefer_large_pages(bytes.data, bytes.length);
  return make_number(env, (double)(-(uintptr_t)bytes.data % CACHE_LINE));
}

static Value release_pages(Env env, CallInfo info) {
  TypedArray bytes;
  if (!read_bytes(env, info, &bytes)) return refuse(env, "releasePages: expected bytes");
  discard_pages(bytes.data, bytes.length);
  return NULL;
}

static void free_temporaries(State *state) {
  stop_helpers(state->workers);
  for (int index = 0; index < MOST_LOANS; index++) free_buffer(&state->loans.buffers[index]);
}

static Value rest(Env env, CallInfo info) {
  free_temporaries(read_arguments(env, info).state);
  return NULL;
}

static const struct {
  const char *name;
  Callback *callback;
} FUNCTIONS[] = {
    {"useInstructions", use_instructions},
    {"findKernel", find_kernel},
    {"runKernel", run_kernel},
    {"limitThreads", limit_threads},
    {"tasksDoneByWorkers", tasks_done_by_workers},
    {"watch", watch},
    {"wasCollected", was_collected},
    {"preparePages", prepare_pages},
    {"releasePages", release_pages},
    {"rest", rest},
};

/** Runs when a thread of JavaScript ends. The helpers must be gone before their code is unloaded. */
static void destroy_state(Env env, void *data, void *hint) {
  State *state = data;
  free_temporaries(state);
  free_aligned(state->workers);
  free_watchlist(env, &state->watchlist);
  free(state);
}

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/** If it cannot start, it exports nothing. */
EXPORTED Value napi_register_module_v1(Env env, Value exports) {
  State *state = link_node_api() ? calloc(1, sizeof *state) : NULL;
  if (!state || !(state->workers = create_workers())) {
    free(state);
    return exports;
  }
  napi.set_instance_data(env, state, destroy_state, NULL);
  for (size_t index = 0; index < sizeof FUNCTIONS / sizeof *FUNCTIONS; index++) {
    Value function;
    if (napi.create_function(env, FUNCTIONS[index].name, UNTIL_NUL, FUNCTIONS[index].callback, state,
                             &function) != NAPI_OK) {
      return exports;
    }
    napi.set_named_property(env, exports, FUNCTIONS[index].name, function);
  }
  napi.set_named_property(env, exports, "interface", make_number(env, INTERFACE));
  return exports;
}

// The instruction sets that the kernels were compiled for.
#pragma once
#include "../common/call.h"

typedef struct {
  const char *name;
  bool (*is_supported)(void);
  const Family *families[ABSENT];
} InstructionSet;

/** The set of that name, or for "" the fastest. Gives NULL if this processor cannot run it. */
const InstructionSet *find_instruction_set(const char *name);

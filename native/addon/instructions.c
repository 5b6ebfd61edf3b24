#include "instructions.h"
#include <string.h>

// kernels/family.c is compiled once for each of these names.
#define FAMILIES(set, prefix) \
  prefix set##_bool, prefix set##_uint8, prefix set##_int8, prefix set##_int16, prefix set##_int32, \
      prefix set##_int64, prefix set##_float32, prefix set##_float64

#ifdef __x86_64__
#include <cpuid.h>

extern const Family FAMILIES(avx512, ), FAMILIES(avx2, );

/** Whether the processor has these features of its seventh leaf, and the system saves these registers. */
static bool has_features(unsigned features, unsigned registers) {
  const unsigned basics = bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C;
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basics) != basics) return false;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & features) != features) return false;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return (a & registers) == registers;
}

static bool has_avx2(void) { return has_features(bit_AVX2, 0x06); }

static bool has_avx512(void) {
  return has_features(bit_AVX2 | bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL, 0xe6);
}

static const InstructionSet SETS[] = {
    {"avx512", has_avx512, {FAMILIES(avx512, &)}},
    {"avx2", has_avx2, {FAMILIES(avx2, &)}},
};

#else

extern const Family FAMILIES(neon, );

/** Every 64-bit ARM processor has it. */
static bool has_neon(void) { return true; }

static const InstructionSet SETS[] = {{"neon", has_neon, {FAMILIES(neon, &)}}};

#endif

const InstructionSet *find_instruction_set(const char *name) {
  for (const InstructionSet *set = SETS; set < SETS + sizeof SETS / sizeof *SETS; set++) {
    if ((!*name || strcmp(name, set->name) == 0) && set->is_supported()) return set;
  }
  return NULL;
}

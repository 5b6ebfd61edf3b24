// A header may spell its type in any way that `numpy.dtype` takes: "<f8", "<d", "float64" or "double".

/** The other spellings of each kind and size. A C `long` is taken to have 8 bytes, as it has outside Windows. */
const SPELLINGS: Readonly<Record<string, string>> = {
  b1: "? bool bool_",
  i1: "b int8 byte",
  u1: "B uint8 ubyte",
  i2: "h int16 short",
  u2: "H uint16 ushort",
  i4: "i int32 intc",
  u4: "I uint32 uintc",
  i8: "l q n p int64 int int_ intp long longlong",
  u8: "L Q N P uint64 uint uintp ulong ulonglong",
  f2: "e float16 half",
  f4: "f float32 single",
  f8: "d float64 float double",
  f16: "g float128 longdouble",
  c8: "F complex64 csingle",
  c16: "D complex128 complex cdouble",
  c32: "G complex256 clongdouble",
  O: "object object_",
};

/** What cannot be loaded, in words. */
const KINDS: readonly (readonly [RegExp, string])[] = [
  [/^c\d/, "complex numbers"],
  [/^U/, "strings"],
  [/^S/, "byte strings"],
  [/^M8/, "dates"],
  [/^m8/, "time spans"],
  [/^u8$/, "uint64"],
  [/^f1[26]$/, "extended floats"],
  [/^V/, "raw bytes"],
  [/^O/, "pickled objects"],
];

/** A type as its kind and size, with no byte order. */
export function npyCode(spelling: string): string {
  const bare = spelling.replace(/^[<>|=]/, "");
  return Object.keys(SPELLINGS).find((code) => SPELLINGS[code].split(" ").includes(bare)) ?? bare;
}

export function npyKind(code: string): string | undefined {
  return KINDS.find(([pattern]) => pattern.test(code))?.[1];
}

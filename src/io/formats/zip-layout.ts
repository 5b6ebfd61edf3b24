// A zip file is its members, each behind a local header; then an index of them; then a record that locates
// the index. A size or position too large for its field is all ones there, and is given by a zip64 record.
//
// The container is read and written here because no library fits: zip.js is asynchronous, which `encodeNpz` is
// not, and fflate falls short in the ways that zip-read.ts and zip-write.ts name.

export const LOCAL_HEADER = { signature: 0x04034b50, bytes: 30 } as const;
export const INDEX_ENTRY = { signature: 0x02014b50, bytes: 46 } as const;
export const ZIP64_END = { signature: 0x06064b50, bytes: 56 } as const;
export const ZIP64_LOCATOR = { signature: 0x07064b50, bytes: 20 } as const;
export const END = { signature: 0x06054b50, bytes: 22 } as const;

export const ZIP64_EXTRA_ID = 1;
export const MAX_16 = 0xffff;
export const MAX_32 = 0xffffffff;

export const STORED = 0;
export const DEFLATED = 8;

export const ENCRYPTED_FLAG = 0x1;
export const UTF8_FLAG = 0x800;

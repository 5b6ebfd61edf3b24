import { viewOf } from "./byte-stream.js";

let tables: Int32Array | undefined;

/** Eight tables of 256: in table `n`, the checksum of a byte that has `n` zero bytes after it. */
function makeTables(): Int32Array {
  const made = new Int32Array(8 * 256);
  for (let byte = 0; byte < 256; byte++) {
    let value = byte;
    for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
    made[byte] = value;
  }
  for (let at = 256; at < made.length; at++) made[at] = made[made[at - 256] & 255] ^ (made[at - 256] >>> 8);
  return made;
}

/** The checksum of the zip format, continued from `previous`. fflate does not export its own. */
export function crc32(bytes: Uint8Array, previous: number): number {
  const table = (tables ??= makeTables());
  const view = viewOf(bytes);
  let crc = ~previous;
  let at = 0;
  for (; at + 8 <= bytes.length; at += 8) {
    const low = crc ^ view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    crc =
      table[0x700 | (low & 255)] ^
      table[0x600 | ((low >>> 8) & 255)] ^
      table[0x500 | ((low >>> 16) & 255)] ^
      table[0x400 | (low >>> 24)] ^
      table[0x300 | (high & 255)] ^
      table[0x200 | ((high >>> 8) & 255)] ^
      table[0x100 | ((high >>> 16) & 255)] ^
      table[high >>> 24];
  }
  for (; at < bytes.length; at++) crc = table[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

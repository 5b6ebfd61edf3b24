// The two transforms of ../../network/winograd.ts, in float32. A vector holds four neighbouring tiles, and a unit
// of work is one channel of one image.
import { job } from "./job";
import { multiplyAdd, splat, storeWithin } from "./vector";

/** Strides count bytes. */
@unmanaged
class Tiles {
  /** `[16, channels, images, down, across]` */
  terms: usize;
  /** `[images, channels, height, width]`, with contiguous rows. */
  pixels: usize;
  imageStride: usize;
  channelStride: usize;
  height: u32;
  width: u32;
  channels: u32;
  images: u32;
  down: u32;
  across: u32;
  /** One number for each channel, or address 0. */
  bias: usize;
}

/** @inline */
function planeOf(tiles: Tiles, unit: u32): usize {
  return (
    tiles.pixels + (unit % tiles.images) * tiles.imageStride + (unit / tiles.images) * tiles.channelStride
  );
}

/** @inline */
function mixRows(first: usize, second: usize, sign: v128, offset: usize): v128 {
  return multiplyAdd<f32>(v128.load(second + offset), sign, v128.load(first + offset));
}

/**
 * Along each axis, pixels a, b, c, d become a - c, b + c, c - b and b - d.
 * @kernel float32
 */
export function winogradInput<Lane>(first: u32, end: u32, _scratch: usize): void {
  const tiles = job<Tiles>();
  const termBytes: usize = tiles.across * 4;
  const termStride: usize = termBytes * tiles.down * tiles.images * tiles.channels;
  const rowBytes: usize = tiles.width * 4;
  for (let unit = first; unit < end; unit++) {
    const plane = planeOf(tiles, unit);
    for (let term: u32 = 0; term < 4; term++) {
      const sign = splat<Lane>(term === 1 ? 1 : -1);
      const firstRow: u32 = term === 3 ? 1 : term;
      const secondRow: u32 = term === 3 ? 3 : term === 2 ? 1 : 2;
      let out = tiles.terms + 4 * term * termStride + unit * tiles.down * termBytes;
      for (let row: u32 = 0; row < 2 * tiles.down; row += 2, out += termBytes) {
        let upper = plane + (row + firstRow) * rowBytes;
        // Under an odd height the last row is missing, and feeds only a result that is not stored.
        let lower = plane + min(row + secondRow, tiles.height - 1) * rowBytes;
        for (let at: usize = 0; at < termBytes; at += 16, upper += 32, lower += 32) {
          const low = mixRows(upper, lower, sign, 0);
          const high = mixRows(upper, lower, sign, 16);
          const next = mixRows(upper, lower, sign, 32);
          const a = f32x4.shuffle(low, high, 0, 2, 4, 6);
          const b = f32x4.shuffle(low, high, 1, 3, 5, 7);
          const c = f32x4.shuffle(a, next, 1, 2, 3, 4);
          const d = f32x4.shuffle(b, f32x4.shuffle(next, next, 1, 1, 1, 1), 1, 2, 3, 4);
          storeWithin(out + at, termBytes - at, f32x4.sub(a, c));
          storeWithin(out + at + termStride, termBytes - at, f32x4.add(b, c));
          storeWithin(out + at + 2 * termStride, termBytes - at, f32x4.sub(c, b));
          storeWithin(out + at + 3 * termStride, termBytes - at, f32x4.sub(b, d));
        }
      }
    }
  }
}

/** @inline */
function mixTerms(address: usize, stride: usize, sign: v128): v128 {
  const later = f32x4.add(v128.load(address + stride), v128.load(address + 2 * stride));
  return multiplyAdd<f32>(later, sign, v128.load(address));
}

/**
 * Along each axis, terms a, b, c, d become a + b + c and b - c - d.
 * @kernel float32
 */
export function winogradOutput<Lane>(first: u32, end: u32, _scratch: usize): void {
  const tiles = job<Tiles>();
  const termBytes: usize = tiles.across * 4;
  const termStride: usize = termBytes * tiles.down * tiles.images * tiles.channels;
  const rowBytes: usize = tiles.width * 4;
  for (let unit = first; unit < end; unit++) {
    const bias = tiles.bias ? v128.load32_splat(tiles.bias + (unit / tiles.images) * 4) : splat<Lane>(0);
    let out = planeOf(tiles, unit);
    for (let row: u32 = 0; row < tiles.height; row++, out += rowBytes) {
      const sign = splat<Lane>(row & 1 ? -1 : 1);
      let from = tiles.terms + 4 * (row & 1) * termStride + (unit * tiles.down + (row >> 1)) * termBytes;
      for (let at: usize = 0; at < rowBytes; at += 32, from += 16) {
        const a = mixTerms(from, 4 * termStride, sign);
        const b = f32x4.add(mixTerms(from + termStride, 4 * termStride, sign), bias);
        const c = mixTerms(from + 2 * termStride, 4 * termStride, sign);
        const d = mixTerms(from + 3 * termStride, 4 * termStride, sign);
        const even = f32x4.add(f32x4.add(a, b), c);
        const odd = f32x4.sub(f32x4.sub(b, c), d);
        storeWithin(out + at, rowBytes - at, f32x4.shuffle(even, odd, 0, 4, 1, 5));
        if (at + 16 < rowBytes)
          storeWithin(out + at + 16, rowBytes - at - 16, f32x4.shuffle(even, odd, 2, 6, 3, 7));
      }
    }
  }
}

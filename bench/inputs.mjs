/** The same numbers from -1 to 1 in every process, and in libraries/pytorch.py. */
export function inputsOf({ shapes }) {
  return shapes.map((shape, index) => {
    const data = new Float32Array(shape.reduce((count, size) => count * size));
    for (let at = 0; at < data.length; at++) {
      const mixed = Math.imul(at + 1 + 7919 * index, 0x9e3779b1) >>> 16;
      data[at] = (Math.imul(mixed, mixed + 12345) & 0xffff) / 32768 - 1;
    }
    return data;
  });
}

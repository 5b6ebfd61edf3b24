import * as sw from "shapewise";
import * as fft from "shapewise/fft";
import { assertClose } from "shapewise/testing";
import { expect, it } from "vitest";

const random = (length: number, seed: number): any =>
  sw.randn([length], { dtype: "float64", generator: new sw.Generator(seed) });

/** One bin by the definition. The angle is reduced in whole numbers, so that it stays exact. */
function bin(real: Float64Array, imag: Float64Array, frequency: number) {
  const total = [0, 0];
  real.forEach((_, time) => {
    const angle = (-2 * Math.PI * ((time * frequency) % real.length)) / real.length;
    total[0] += real[time] * Math.cos(angle) - imag[time] * Math.sin(angle);
    total[1] += real[time] * Math.sin(angle) + imag[time] * Math.cos(angle);
  });
  return total;
}

function expectTransforms(length: number) {
  const signal = { real: random(length, 1), imag: random(length, 2) };
  const spectrum: any = fft.fft(signal);
  const close = { rtol: 0, atol: 1e-13 * Math.sqrt(length) };
  const [real, imag] = [signal.real.toTypedArray(), signal.imag.toTypedArray()];
  for (let frequency = length - 1; frequency >= 0; frequency -= Math.ceil(length / 7)) {
    const found = sw.stack([spectrum.real.select(0, frequency), spectrum.imag.select(0, frequency)]);
    assertClose(found, sw.tensor(bin(real, imag, frequency), { dtype: "float64" }), close);
  }
  const [back, whole, half]: any[] = [
    fft.ifft(spectrum),
    fft.fft({ real: signal.real, imag: sw.zerosLike(signal.real) }),
    fft.rfft(signal.real),
  ];
  for (const part of ["real", "imag"]) {
    assertClose(back[part], signal[part], close);
    assertClose(fft.fft(signal.real)[part], whole[part], close);
    assertClose(half[part], whole[part].narrow(0, 0, (length >> 1) + 1), close);
  }
  assertClose(fft.irfft(half, { n: length }), signal.real, close);
}

it("every length up to 200 follows the definition, and comes back", () => {
  for (let length = 1; length <= 200; length++) sw.scope(() => expectTransforms(length));
});

it.each([
  ["a power of two", 2 ** 15],
  ["a power of three", 3 ** 9],
  ["small factors", 2 * 3 * 5 * 7 * 11 * 13],
  ["a prime", 65_537],
  ["twice a prime", 2 * 10_007],
  ["the square of a prime", 101 ** 2],
])("so does a long signal: %s", (_, length) => expectTransforms(length));

it("a NaN spoils its own line only", () => {
  const { real } = fft.fft(
    sw.tensor([
      [1, NaN, 3],
      [1, 2, 3],
    ]),
  );
  expect(real.isnan().toArray()).toEqual([
    [true, true, true],
    [false, false, false],
  ]);
});

it("a spectrogram finds a tone, at the frequency that rfftfreq names", () => {
  const tone = sw
    .arange(4000)
    .mul((2 * Math.PI * 1000) / 8000)
    .sin();
  const { real, imag } = fft.stft(tone, 256, { window: fft.hannWindow(256) });
  const loudest = real.square().add(imag.square()).sum(1).argmax();
  expect(
    fft
      .rfftfreq(256, { d: 1 / 8000 })
      .select(0, Number(loudest.item()))
      .item(),
  ).toBe(1000);
});

it("a bad call names its cause", () => {
  const untyped: any = fft;
  const line = sw.ones([4]);
  expect(() => untyped.fft(line, 8)).toThrow(/fft: .*options/);
  expect(() => untyped.fft({ real: line })).toThrow(/fft: .*tensor/);
  expect(() => untyped.fft({ re: line, im: line })).toThrow('fft: unknown option "re"');
  expect(() => untyped.rfft({ real: line, imag: line })).toThrow(/rfft: .*tensor/);
  expect(() => untyped.fft(line, { norm: "none" })).toThrow(/fft: norm is "/);
  expect(() => untyped.fft(line, { n: 2 ** 40 })).toThrow(/fft: /);
  expect(() => untyped.hannWindow(4, { dtype: "int32" })).toThrow("hannWindow: needs a float dtype");
});

import type { RequireDType } from "../../types/core/dtype.js";
import type { Checked } from "../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { FloatDType } from "../../types/dtype.js";
import type { ImageRule } from "../../types/rules/io/image.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { checkOptions, expectTensor } from "../ops/arguments.js";
import { toTypedArray } from "../ops/values/read.js";
import { DTypeError, ShapeError } from "../core/errors.js";
import { imageSizes } from "./rules/image.js";
import { showValue } from "../core/show.js";
import { checkShape } from "../core/rules/sizes.js";
import { isFloat } from "../core/dtype.js";
import type { Tensor } from "../tensor/tensor.js";

/** Rows of RGBA pixels: an `ImageData`, or what image decoders give in Node. */
export interface Pixels {
  /** Red, green, blue and alpha for each pixel in turn. */
  readonly data: Uint8ClampedArray | Uint8Array;
  /** The pixels in a row. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
}

/** `ImageData` in a project with the DOM's types, and otherwise its fields. */
export type ImageDataOrPixels = typeof globalThis extends { ImageData: { prototype: infer Image } }
  ? Image
  : Pixels;

const DRAWABLE = "toImageData: needs uint8 (0 to 255) or a float dtype (0 to 1)";

/**
 * Copies pixels into a `uint8` tensor of shape `[height, width, channels]`. `channels` is 4 (RGBA) by default,
 * and 3 drops alpha. For PyTorch's channels-first layout, follow it with `permute([2, 0, 1])`.
 *
 * @example
 * ```ts
 * const image = { data: new Uint8ClampedArray(2 * 5 * 4), width: 5, height: 2 };
 * fromImageData(image, { channels: 3 }); // Tensor<[number, number, 3], "uint8">
 * ```
 */
export function fromImageData(image: Pixels): Tensor<[number, number, 4], "uint8">;
export function fromImageData<Channels extends 3 | 4>(
  image: Pixels,
  options: {
    /** 4 for RGBA, or 3 to drop alpha. */
    readonly channels: Channels;
  },
): Tensor<[number, number, Channels], "uint8">;
export function fromImageData(image: Pixels, options?: { readonly channels: number }): unknown {
  checkOptions("fromImageData", options, ["channels"]);
  const channels: unknown = options?.channels ?? 4;
  if (channels !== 3 && channels !== 4) {
    throw new ShapeError(`fromImageData: channels is 3 or 4; got ${showValue(channels)}`);
  }
  const data = image?.data;
  if (!/^\[object Uint8(Clamped)?Array\]$/.test(Object.prototype.toString.call(data))) {
    throw new TypeError(
      "fromImageData: expected an ImageData, or an object with its 8-bit data, width and height",
    );
  }
  const shape = checkShape("fromImageData", [image.height, image.width, channels]);
  const count = shape[0] * shape[1];
  if (data.length !== count * 4) {
    throw new ShapeError(
      `fromImageData: ${image.width} × ${image.height} RGBA pixels need ${count * 4} bytes; got ${data.length}`,
    );
  }
  const elements = new Uint8Array(count * channels);
  if (channels === 4) elements.set(data);
  else for (let at = 0; at < elements.length; at++) elements[at] = data[at + Math.floor(at / 3)];
  return RawTensor.adopt(elements, shape, "uint8");
}

/**
 * Copies a `[height, width]` or `[height, width, 1 | 3 | 4]` tensor into opaque (unless it has alpha) pixels:
 * an `ImageData` where that class exists, and an object with the same fields in Node. `uint8` runs from 0 to
 * 255; floats run from 0 to 1 and are clamped to that.
 *
 * @example
 * ```ts
 * const { data, width, height } = toImageData(rand([28, 28]));
 * ```
 */
export function toImageData<Image extends TensorLike>(
  tensor: Checked<
    ImageRule<SizesOf<Image>> | RequireDType<DTypeOf<Image>, "uint8" | FloatDType, typeof DRAWABLE>,
    Image
  >,
): ImageDataOrPixels {
  const image = expectTensor("toImageData", tensor);
  const [height, width, channels] = imageSizes(image.shape);
  if (image.dtype !== "uint8" && !isFloat(image.dtype))
    throw new DTypeError(`${DRAWABLE}; got ${image.dtype}`);
  const scale = image.dtype === "uint8" ? 1 : 255;
  const values = toTypedArray(image);
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let channel = 0; channel < Math.max(channels, 3); channel++) {
      data[pixel * 4 + channel] = Number(values[pixel * channels + (channels === 1 ? 0 : channel)]) * scale;
    }
  }
  return typeof ImageData === "function"
    ? new ImageData(data, width, height)
    : { data, width, height, colorSpace: "srgb" };
}

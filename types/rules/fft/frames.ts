// The shape of a spectrogram.
import type { TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Passes, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { SizesOf } from "../../core/tensor-like.js";
import type { AddSizes, FloorDivideSizes, MultiplySizes } from "../../size/arithmetic.js";
import type { IsLess } from "../../size/compare.js";
import type { CheckParameter, OptionOf, TensorOption } from "../core/parameter.js";
import type { CheckRank } from "../core/sizes.js";
import type { Adjust, CheckSetting } from "../spatial/window.js";
import type { RealSizeAt } from "../view/select.js";
import type { AskedSize, HalfSpectrum, OrOwn } from "./lengths.js";

/** How many frames of `Frame`, `Hop` apart, fit a signal that has `Margin` added at each end. */
type FrameCount<Sizes, Length, Margin, Frame, Hop> =
  AddSizes<Length, MultiplySizes<2, Margin>> extends infer Padded
    ? IsLess<Padded, Frame> extends true
      ? Fail<`stft: a frame is longer than the signal (${ShowSize<Frame>} and ${ShowSize<Padded>}): ${ShowShape<Sizes>}`>
      : FloorDivideSizes<Adjust<Length, AddSizes<MultiplySizes<2, Margin>, Hop>, Frame>, Hop>
    : never;

type CheckReflection<Length, Margin, Mode> = [Mode] extends ["reflect"]
  ? Margin extends 0
    ? never
    : IsLess<Length, AddSizes<Margin, 1>> extends true
      ? Fail<`stft: the signal is too short to reflect half a frame (${ShowSize<Length>} and ${ShowSize<Margin>}). Use the padMode 'constant'?`>
      : never
  : never;

type CheckWindow<Signal, Frame, Length, Window> = Then<
  CheckSetting<"stft", "winLength", Length, 1>,
  IsLess<Frame, Length> extends true
    ? Fail<`stft: winLength is more than a frame (${ShowSize<Length>} and ${ShowSize<Frame>})`>
    : CheckParameter<"stft", "window", Window, [Length], Signal>
>;

type WithSpectra<Sizes, Bins, Frames> = Frames extends Fail
  ? Frames
  : Bins extends unknown
    ? TrailingOf<Sizes> extends [...infer Batch, unknown]
      ? WithLeadOf<Sizes, CheckRank<"stft", [...Batch, Bins, Frames]>>
      : UnknownRank<Sizes, [Bins, Frames]>
    : never;

type MarginOf<Frame, IsCentred> = IsCentred extends true ? FloorDivideSizes<Frame, 2> : 0;

type BinsOf<Frame, IsOneSided> = IsOneSided extends true ? HalfSpectrum<Frame> : Frame;

type Spectrogram<Signal, Sizes, Frame, Hop, Margin, Options> = Sizes extends unknown
  ? Margin extends unknown
    ? RealSizeAt<"stft", Sizes, -1> extends infer Length
      ? Length extends Fail
        ? Length
        : Then<
            CheckReflection<Length, Margin, OptionOf<Options, "padMode", "reflect", string, Signal>>,
            WithSpectra<
              Sizes,
              BinsOf<Frame, OptionOf<Options, "onesided", true, boolean, Signal>>,
              FrameCount<Sizes, Length, Margin, Frame, Hop>
            >
          >
      : never
    : never
  : never;

/** The tensor `Signal` of `[..., length]` gives `[..., frequencies, frames]`. `Frame` is boxed. */
export type StftRule<Signal, Frame, Options> =
  Passes<CheckSetting<"stft", "nFft", Frame, 1>> extends true
    ? OrOwn<AskedSize<Options, "hopLength", Signal>, FloorDivideSizes<Frame, 4>> extends infer Hop
      ? Then<
          Then<
            CheckSetting<"stft", "hopLength", Hop, 1>,
            CheckWindow<
              Signal,
              Frame,
              OrOwn<AskedSize<Options, "winLength", Signal>, Frame>,
              TensorOption<Options, "window", Signal>
            >
          >,
          Spectrogram<
            Signal,
            SizesOf<Signal>,
            Frame,
            Hop extends 0 ? 1 : Hop,
            MarginOf<Frame, OptionOf<Options, "center", true, boolean, Signal>>,
            Options
          >
        >
      : never
    : CheckSetting<"stft", "nFft", Frame, 1>;

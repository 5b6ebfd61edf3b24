// Separates a waveform of any length into its sources, as Demucs (Défossez et al., 2019) does without its LSTM.
import { type CeilDiv, type Dim, type Dims, l1Loss, type Tensor, times, type Times } from "shapewise";
import { Conv1d, ConvTranspose1d, GLU, Module, ModuleWith, ReLU, Sequential } from "shapewise/nn";

export type SeparatorConfig = Dims<"channels" | "width" | "sources"> & { depth: number };
type Mix<B extends number, T extends number> = Tensor<[B, Dim<"channels">, T]>;
type Sources<B extends number, T extends number> = Tensor<[B, Dim<"sources">, Dim<"channels">, T]>;

/** Goes down to a quarter of the length, through any deeper levels, and up again. */
class Level<In extends number, C extends number, Out extends number> extends Module {
  readonly encode;
  readonly deeper?: Level<C, Times<2, C>, C>;
  readonly decode;

  constructor(inputs: In, width: C, outputs: Out, depth: number) {
    super();
    this.encode = new Sequential(
      new Conv1d(inputs, width, 8, { stride: 4 }),
      new ReLU(),
      new Conv1d(width, times(2, width), 1),
      new GLU(1),
    );
    if (depth > 1) this.deeper = new Level(width, times(2, width), width, depth - 1);
    this.decode = new Sequential(
      new Conv1d(width, times(2, width), 3, { padding: 1 }),
      new GLU(1),
      new ConvTranspose1d(width, outputs, 8, { stride: 4 }),
    );
  }

  forward<B extends number, T extends number>(x: Tensor<[B, In, T]>): Tensor<[B, Out, T]> {
    // With this padding the stride drops no sample, and the decoder gives enough to trim back to T.
    const skip: Tensor<[B, C, CeilDiv<T, 4>]> = this.encode.forward(x.pad([2, 5]));
    const mixed = this.deeper?.forward(skip).relu().add(skip) ?? skip;
    return this.decode.forward(mixed).narrow(2, 2, x.size(2));
  }
}

export class Separator extends ModuleWith<SeparatorConfig> {
  levels = new Level(this.channels, this.width, times(this.sources, this.channels), this.depth);

  forward<B extends number, T extends number>(mix: Mix<B, T>): Sources<B, T> {
    return this.levels.forward(mix).unflatten(1, [this.sources, -1]);
  }

  loss<B extends number, T extends number>(mix: Mix<B, T>, sources: Sources<B, T>): Tensor<[]> {
    return l1Loss(this.forward(mix), sources);
  }
}

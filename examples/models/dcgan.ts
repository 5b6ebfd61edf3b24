// DCGAN (Radford et al., 2015). Both halves are all convolutions: noise of 1 × 1 gives the paper's 64 × 64 image,
// and each further row or column of noise gives 16 more of the image, and one more of the scores.
import {
  binaryCrossEntropyWithLogits,
  type Dim,
  type Dims,
  type FloorDiv,
  onesLike,
  type Plus,
  type Tensor,
  times,
  type Times,
  zerosLike,
} from "shapewise";
import {
  BatchNorm2d,
  Conv2d,
  ConvTranspose2d,
  LeakyReLU,
  Module,
  ModuleWith,
  ReLU,
  Sequential,
  Tanh,
} from "shapewise/nn";

export type DcganConfig = Dims<"latent" | "width">;
type Side<Noise> = Times<16, Plus<Noise, 3>>;

class Up<In extends number, Out extends number> extends Module {
  readonly body;

  constructor(inputs: In, outputs: Out) {
    super();
    this.body = new Sequential(
      new BatchNorm2d(inputs),
      new ReLU(),
      new ConvTranspose2d(inputs, outputs, 4, { stride: 2, padding: 1, bias: false }),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, Times<2, H>, Times<2, W>]> {
    return this.body.forward(x);
  }
}

class Down<In extends number, Out extends number> extends Module {
  readonly body;

  constructor(inputs: In, outputs: Out) {
    super();
    this.body = new Sequential(
      new Conv2d(inputs, outputs, 4, { stride: 2, padding: 1, bias: false }),
      new BatchNorm2d(outputs),
      new LeakyReLU({ negativeSlope: 0.2 }),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, FloorDiv<H, 2>, FloorDiv<W, 2>]> {
    return this.body.forward(x);
  }
}

export class Dcgan extends ModuleWith<DcganConfig> {
  generator = new Sequential(
    new ConvTranspose2d(this.latent, times(8, this.width), 4, { bias: false }),
    new Up(times(8, this.width), times(4, this.width)),
    new Up(times(4, this.width), times(2, this.width)),
    new Up(times(2, this.width), this.width),
    new Up(this.width, 3),
    new Tanh(),
  );
  discriminator = new Sequential(
    new Conv2d(3, this.width, 4, { stride: 2, padding: 1, bias: false }),
    new LeakyReLU({ negativeSlope: 0.2 }),
    new Down(this.width, times(2, this.width)),
    new Down(times(2, this.width), times(4, this.width)),
    new Down(times(4, this.width), times(8, this.width)),
    new Conv2d(times(8, this.width), 1, 4, { bias: false }),
  );

  /** Each half has a loss of its own, for an optimizer of its own. */
  losses<B extends number, H extends number, W extends number>(
    noise: Tensor<[B, Dim<"latent">, H, W]>,
    real: NoInfer<Tensor<[B, 3, Side<H>, Side<W>]>>,
  ) {
    const fake: typeof real = this.generator.forward(noise);
    const scores: Tensor<[B, 1, H, W]> = this.discriminator.forward(real);
    const [yes, no] = [onesLike(scores), zerosLike(scores)];
    const missed = binaryCrossEntropyWithLogits(this.discriminator.forward(fake.detach()), no);
    return {
      discriminator: binaryCrossEntropyWithLogits(scores, yes).add(missed),
      generator: binaryCrossEntropyWithLogits(this.discriminator.forward(fake), yes),
    };
  }
}

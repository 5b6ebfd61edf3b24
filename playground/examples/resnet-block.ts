// A ResNet block, for any image
import { manualSeed, randn, type Tensor } from "shapewise";
import { BatchNorm2d, Conv2d, Module, ReLU, Sequential } from "shapewise/nn";

class Block extends Module {
  main = new Sequential(
    new Conv2d(8, 16, 3, { stride: 2, padding: 1 }),
    new BatchNorm2d(16),
    new ReLU(),
    new Conv2d(16, 16, 3, { padding: 1 }),
    new BatchNorm2d(16),
  );
  // Take this stride out, or a padding above, and the sum below does not compile.
  shortcut = new Conv2d(8, 16, 1, { stride: 2 });

  forward<B extends number, H extends number, W extends number>(x: Tensor<[B, 8, H, W]>) {
    const main = this.main.forward(x);
    return main.add(this.shortcut.forward(x)).relu();
  }
}

manualSeed(0);
const features = new Block().forward(randn([2, 8, 15, 20]));

console.log("Two channels of the first image", features.slice(0, ":2"));

import { conv2d, full, grad, manualSeed, ones, randn, tensor } from "shapewise";
import { expect, it } from "vitest";

it("a masked kernel hides its pixels exactly, forward and backward", () => {
  manualSeed(0);
  const weight = randn([64, 64, 3, 3]).mul(
    tensor([
      [1, 1, 1],
      [1, 0, 0],
      [0, 0, 0],
    ]),
  );
  const image = randn([4, 64, 16, 16]).requiresGrad_();
  const changed = image.detach().clone();
  changed.slice(":", ":", 8, 8).copy_(full([4, 64], 1000));
  const upToThePixel = (x) => conv2d(x, weight, { padding: 1 }).flatten(2).slice("...", ":137");
  expect(upToThePixel(changed).equal(upToThePixel(image))).toBe(true);
  const [slopes] = grad(upToThePixel(image).sum(), [image]);
  expect(slopes.flatten(2).slice("...", "136:").abs().amax().item()).toBe(0);
});

it.each([1, 8])("an infinite pixel reaches only its own windows, in a batch of %i", (batch) => {
  const images = ones([batch, 32, 8, 8]);
  images.slice(0, 0, 4, 4).fill_(Infinity);
  const output = conv2d(images, ones([32, 32, 3, 3]), { padding: 1 });
  expect([output.isnan().sum().item(), output.isinf().sum().item()]).toEqual([0, 9 * 32]);
});

it("so does a lone tap of 0 among thousands", () => {
  manualSeed(1);
  const [weight, image] = [randn([32, 32, 3, 3]), randn([4, 32, 32, 32])];
  weight.slice(5, 7, 1, 2).zero_();
  const changed = image.clone();
  changed.slice(":", 7, 9, 10).fill_(1000);
  const [before, after] = [image, changed].map((x) => conv2d(x, weight, { padding: 1 }));
  expect(after.slice(":", 5, 9, 9).equal(before.slice(":", 5, 9, 9))).toBe(true);
  const exact = conv2d(image.to("float64"), weight.to("float64"), { padding: 1 });
  expect(before.sub(exact).abs().amax().item()).toBeLessThan(1e-3);
});

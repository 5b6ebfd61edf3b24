// Random steps for chains of operations. A step is source text over the tensor `x`, made to fit its shape,
// except that a few are spoiled on purpose. Sizes are read from `x.shape`, so a step also suits symbols.
import { Generator, rand } from "shapewise";

export function stepMaker(seed: number) {
  const generator = new Generator(seed);
  const below = (count: number) => Math.floor(rand([], { generator }).item() * count);
  const oneOf = <Item>(items: Item[]) => items[below(items.length)];
  const rarely = () => below(14) === 0;
  const list = (items: unknown[]) => `[${items.join(", ")}]`;
  const shuffled = <Item>(items: Item[]) =>
    items
      .map((item) => ({ item, key: below(1000) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);

  return function nextStep(rank: number): string {
    const axes = Array.from({ length: rank }, (_, axis) => axis);
    const sizes = axes.map((axis) => `x.shape[${axis}]`);
    const axisBelow = (count: number) => (rarely() ? count + 1 : below(2 * count) - count);
    const axis = () => axisBelow(Math.max(rank, 1));
    const spoiled = (size: string) => (rarely() ? `plus(${size}, 13)` : size);
    const dtype = () => oneOf(["float32", "float32", "float64", "int32", "uint8"]);
    const partner = () => sizes.slice(below(rank + 1)).map((size) => (below(3) === 0 ? "1" : spoiled(size)));
    const last = sizes.at(-1) ?? "1";
    const anySize = () => oneOf(["b", "t", last]);
    const hole = () => `\${${anySize()}}`;
    const bound = () => oneOf(["", "", "1", "2", "5", "-1", "-3"]);
    const window = () =>
      `{ stride: ${oneOf(["1", "2", "3", "b"])}, padding: ${below(3)}, dilation: ${1 + below(2)} }`;
    const regrouped = () => {
      const [first = "1", second = "1", ...rest] = shuffled(sizes);
      const target = shuffled([spoiled(`times(${first}, ${second})`), ...rest, ...(rank < 4 ? ["1"] : [])]);
      return below(2) === 0 ? target : target.with(below(target.length), "-1");
    };

    return oneOf([
      () => `x.${oneOf(["add", "sub", "mul", "div"])}(ones(${list(partner())}, { dtype: "${dtype()}" }))`,
      () =>
        `x.matmul(ones(${list([spoiled(sizes.at(-1) ?? "2"), ...(below(4) === 0 ? [] : [1 + below(3)])])}))`,
      () => `x.reshape(${list(regrouped())})`,
      () => `x.permute(${list(shuffled(axes).map((each) => (rarely() ? 0 : each)))})`,
      () => `x.transpose(${axis()}, ${below(Math.max(rank, 1))})`,
      () => "x.T",
      () => `x.flatten(${axis()})`,
      () => `x.unsqueeze(${axisBelow(rank + 1)})`,
      () => `x.unsqueeze(0).expand(${list([2, ...sizes.map((size) => oneOf([size, "-1"]))])})`,
      () => `x.${oneOf(["sum", "amax", "argmax"])}(${axis()}, { keepdim: ${below(2) === 0} })`,
      () => `x.to("float32").${oneOf(["mean", "softmax", "cumsum"])}(${axis()})`,
      () => `cat([x, x], ${axis()})`,
      () => `stack([x, ones(${list(sizes.map(spoiled))})], ${axisBelow(rank + 1)})`,
      () => `x.slice(${oneOf(["0", '"...", -1', '":", null', '"::-1"'])})`,
      () => `x.slice("...", "${bound()}:${bound()}:${oneOf(["", "", "2", "3", "-1", "-2"])}")`,
      () => `x.slice(\`${oneOf([`:${hole()}`, `${hole()}:`, `1:${hole()}:2`])}\`)`,
      () => `x.pad([${below(4) - 1}, ${oneOf(["0", "2", anySize()])}])`,
      () => `x.narrow(0, 1, minus(${sizes[0] ?? 1}, 1))`,
      () =>
        `x.repeat(${list([...sizes.slice(1).map(() => 1), 2])}).unflatten(-1, ${oneOf(["[-1, 2]", "[2, -1]"])})`,
      () => `((y) => cat([y.slice("::2"), y.slice("1::2"), y.slice("-1:")]))(x.flatten())`,
      () => `x.diagonal(${below(3) - 1}, -2, -1)`,
      () => `conv1d(x.to("float32").reshape([-1, 1, ${last}]), ones([2, 1, ${1 + below(3)}]), ${window()})`,
      () =>
        `maxPool2d(x.to("float32").reshape([1, -1, ${last}]), 3, { stride: 2, padding: 1, ceilMode: ${below(2) === 0} })`,
      () =>
        `convTranspose1d(x.to("float32").reshape([-1, 1, ${last}]), ones([1, 2, ${1 + below(3)}]), ${window()})`,
      () => `interpolate(x.reshape([-1, 1, ${last}]), { scaleFactor: ${oneOf(["0.5", "1.75", "2", "b"])} })`,
      () => `arange(${below(2)}, ${anySize()}, ${1 + below(3)})`,
      () => `x.movedim(${axis()}, 0)`,
      () => `where(x.gt(0), x, 0)`,
    ])();
  };
}

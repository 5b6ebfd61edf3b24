// The likeliest mistakes. In each, «» marks what is underlined, and `fixed` is the same code put right.
// What the compilers say of them is in mistakes.txt, and docs/errors.md gives the fixes.

export interface Mistake {
  title: string;
  wrong: string;
  fixed: string;
}

const mistake = (title: string, wrong: string, fixed: string): Mistake => ({ title, wrong, fixed });

const shapes = [
  mistake("Weights the wrong way round", "x.matmul(«randn([20, 10])»);", "x.matmul(randn([20, 10]).T);"),
  mistake(
    "A reduction without keepdim",
    "const rows = zeros([32, 10]); rows.div(«rows.sum(1)»);",
    "const rows = zeros([32, 10]); rows.div(rows.sum(1, { keepdim: true }));",
  ),
  mistake("A reshape to another count", "x.reshape(«[8, 12]»);", "x.reshape([8, -1]);"),
  mistake("An axis counted from 1", "x.sum(«3»);", "x.sum(-1);"),
  mistake(
    "Joining along the wrong axis",
    "cat(«[zeros([2, 3]), zeros([2, 4])]»);",
    "cat([zeros([2, 3]), zeros([2, 4])], 1);",
  ),
  mistake("The transpose of a vector", "x.matmul(«zeros([10]).mT»);", "x.matmul(zeros([10]));"),
  mistake(
    "A split without a size",
    'rearrange(x, «"b t (h d) -> b h t d"»);',
    'rearrange(x, "b t (h d) -> b h t d", { h: 5 });',
  ),
  mistake("One value from many", "«x».item();", "x.mean().item();"),
  mistake("A loss that is not a scalar", "«x.square()».backward();", "x.square().mean().backward();"),
  mistake(
    "Layers that do not meet",
    "new Sequential(new Linear(10, 32), new ReLU(), new Linear(64, 3)).forward(«x»);",
    "new Sequential(new Linear(10, 32), new ReLU(), new Linear(32, 3)).forward(x);",
  ),
  mistake(
    "A column against a vector in a loss",
    "mseLoss(zeros([8, 1]), «zeros([8])»);",
    "mseLoss(zeros([8, 1]).squeeze(1), zeros([8]));",
  ),
];

const dtypes = [
  mistake(
    "Class labels as floats",
    "crossEntropy(zeros([2, 3]), «tensor([0, 2])»);",
    'crossEntropy(zeros([2, 3]), tensor([0, 2], { dtype: "int64" }));',
  ),
  mistake("The mean of a mask", "«x.gt(0)».mean();", 'x.gt(0).to("float32").mean();'),
  mistake(
    "Tensor taken to mean any dtype",
    "const show = (any: Tensor) => any.shape; show(«x.argmax(-1)»);",
    "const show = (any: AnyTensor) => any.shape; show(x.argmax(-1));",
  ),
];

const annotations = [
  mistake(
    "Reassigning a growing tensor",
    "let ids = zeros([1, 4]); «ids» = cat([ids, zeros([1, 1])], 1);",
    "let ids: Tensor<[1, number]> = zeros([1, 4]); ids = cat([ids, zeros([1, 1])], 1);",
  ),
  mistake(
    "Sizes widened by a config object",
    "const config = { width: 768 }; const «bias»: Tensor<[768]> = zeros([config.width]);",
    "const config = { width: 768 } as const; const bias: Tensor<[768]> = zeros([config.width]);",
  ),
  mistake(
    "A loaded tensor used unchecked",
    'const «weight»: Tensor<[2, 3]> = await loadNpy("weight.npy");',
    'const weight: Tensor<[2, 3]> = (await loadNpy("weight.npy")).assertShape([2, 3], "float32");',
  ),
  mistake(
    "A fixed size in generic code",
    "<B extends number>(rows: Tensor<[B, 8]>) => rows.add(«zeros([32, 8])»);",
    "<B extends number>(rows: Tensor<[B, 8]>) => rows.add(zeros([rows.shape[0], 8]));",
  ),
  mistake(
    "Two sizes for one type parameter",
    "const dot = <K extends number>(a: Tensor<[K]>, b: Tensor<[K]>) => a.dot(b); dot(«zeros([3])», zeros([4]));",
    "const dot = <K extends number>(a: Tensor<[K]>, b: Tensor<[K]>) => a.dot(b); dot(zeros([4]), zeros([4]));",
  ),
  mistake(
    "A shortcut without its stride",
    "<H extends number>(y: Tensor<[1, H]>) => conv1d(y, zeros([1, 1, 1]), { stride: 2 }).add(«y»);",
    '<H extends number>(y: Tensor<[1, H]>) => conv1d(y, zeros([1, 1, 1]), { stride: 2 }).add(y.slice(":", "::2"));',
  ),
  mistake(
    "A slice taken to be exact",
    "<T extends number>(y: Tensor<[T]>, t: T) => y.add(«zeros([1024]).slice(`:${t}`)»);",
    "<T extends number>(y: Tensor<[T]>, t: T) => y.add(zeros([1024]).narrow(0, 0, t));",
  ),
  mistake("A width that does not split", "exactDiv(«770», 12);", "exactDiv(768, 12);"),
  mistake(
    "A layer typed without its options",
    "const «conv»: Conv2d<3, 8, 3> = new Conv2d(3, 8, 3, { padding: 1 });",
    "const conv: Conv2d<3, 8, 3, { padding: 1 }> = new Conv2d(3, 8, 3, { padding: 1 });",
  ),
  mistake(
    "Generic over the whole tensor",
    "<X extends Tensor>(any: X) => any.reshape(«[-1]»);",
    "<S extends Shape>(any: Tensor<S>) => any.reshape([-1]);",
  ),
];

const pythonHabits = [
  mistake("Variadic sizes", "x.reshape(«8», 10);", "x.reshape([8, 10]);"),
  mistake("Variadic axes", "x.permute(«2», 0, 1);", "x.permute([2, 0, 1]);"),
  mistake("Variadic sizes for a new tensor", "zeros(«2», 3);", "zeros([2, 3]);"),
  mistake("An operator", "«x + x»;", "x.add(x);"),
  mistake("Indexing with brackets", "«x[0]»;", "x.slice(0);"),
  mistake("Two slices in one string", 'x.slice(«":, 0"»);', 'x.slice(":", 0);'),
  mistake("NumPy's spelling of an option", "x.sum(1, { «keepdims»: true });", "x.sum(1, { keepdim: true });"),
  mistake("A plain array for a tensor", "zeros([2]).add(«[1, 2]»);", "zeros([2]).add(tensor([1, 2]));"),
  mistake(
    "A tensor for a number",
    "const «total»: number = x.sum();",
    "const total: number = x.sum().item();",
  ),
];

const promises = [
  mistake("A missing await", 'loadNpy("x.npy").«sum»();', '(await loadNpy("x.npy")).sum();'),
  mistake(
    "An await inside noGrad",
    'noGrad(«async () => x.add(await loadNpy("x.npy"))»);',
    'const loaded = await loadNpy("x.npy"); noGrad(() => x.add(loaded));',
  ),
];

export const mistakes = [...shapes, ...dtypes, ...annotations, ...pythonHabits, ...promises];

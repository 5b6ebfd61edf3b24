// A tour of shapewise: each program is given to the real compiler, and then run if it compiles.
// Run it with: npm run tour
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";

const STOPS: Record<string, string[]> = {
  "Shapes are inferred": [
    "randn([2, 4, 10]).matmul(randn([10, 20]))",
    "randn([2, 4, 20]).permute([2, 0, 1])",
    "randn([20, 2, 4]).reshape([20, -1])",
    "randn([5, 2, 3]).bmm(randn([5, 3, 4]))",
    "zeros([2, 1, 3]).squeeze()",
    "arange(8).reshape([2, 4])",
    "arange(8).reshape([4, 2])",
  ],
  "Operands broadcast, without a copy": [
    "tensor([[1, 2, 3], [4, 5, 6]]).add(tensor([[10, 20, 30]]))",
    "tensor([[1], [2], [3]]).add(tensor([[10, 20, 30, 40]]))",
  ],
  "Dtypes are inferred too": ['tensor([2, 4, 6, 8], { dtype: "int32" }).div(2)'],
  "Sizes are formulas in generic code, and literals for its callers": [
    "residual",
    "residual(randn([2, 3, 32, 15]))",
    "splitHeads",
    "splitHeads(randn([5, 768]), 12)",
  ],
  "Mistakes do not compile": [
    "randn([2, 4, 10]).matmul(randn([20, 10]))",
    "arange(8).reshape([3, 3])",
    'tensor([1, 2, 3.5], { dtype: "int8" })',
    "<H extends number>(x: Tensor<[1, 3, H, H]>) => conv2d(x, randn([3, 3, 1, 1]), { stride: 2 }).add(x)",
    "splitHeads(randn([5, 770]), 12)",
  ],
};

/** Generic functions that the programs use. Each is shown above the program that only names it. */
const DEFINITIONS: Record<string, string> = {
  residual: `function residual<B extends number, H extends number, W extends number>(x: Tensor<[B, 3, H, W]>) {
  const main = conv2d(x, randn([16, 3, 3, 3]), { stride: 2, padding: 1 }).relu();
  const shortcut = conv2d(x, randn([16, 3, 1, 1]), { stride: 2 });
  return conv2d(main, randn([16, 16, 3, 3]), { padding: 1 }).add(shortcut).relu();
}`,
  splitHeads: `function splitHeads<T extends number, C extends number, H extends number>(
  x: Tensor<[T, MultipleOf<C, H>]>,
  heads: H,
) {
  return x.unflatten(1, [heads, -1]).transpose(0, 1);
}`,
};

/** Larger results are shown by their shape alone. */
const MOST_PRINTED = 12;

const programs = Object.values(STOPS).flat();
const source = [
  'import { arange, conv2d, type MultipleOf, randn, tensor, type Tensor, zeros } from "shapewise";',
  ...programs.map((program, index) => `export const program${index} = () => ${program};`),
  ...Object.values(DEFINITIONS),
].join("\n");

// Inside the package, so that "shapewise" is found.
const folder = path.join(import.meta.dirname, "../output/tour");
const [typed, runnable] = [path.join(folder, "programs.mts"), path.join(folder, "programs.mjs")];
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(typed, source);
fs.writeFileSync(runnable, ts.transpile(source, { module: ts.ModuleKind.ESNext }));

const compiled = ts.createProgram([typed], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
const checker = compiled.getTypeChecker();
const file = compiled.getSourceFile(typed);
if (file === undefined) throw new Error(`The compiler could not read ${typed}`);
const diagnostics = compiled.getSemanticDiagnostics(file);
const thunks = await import(pathToFileURL(runnable).href);

/** The type of a program's value or, if that is a function, of what it returns. */
function inferredType(statement: ts.Statement): string {
  const thunk = ts.isVariableStatement(statement) && statement.declarationList.declarations[0]?.initializer;
  if (!thunk || !ts.isArrowFunction(thunk)) return "";
  const type = checker.getTypeAtLocation(thunk.body);
  const [signature] = type.getCallSignatures();
  return signature
    ? `returns ${checker.typeToString(signature.getReturnType())}`
    : checker.typeToString(type);
}

for (const [title, stop] of Object.entries(STOPS)) {
  console.log(`\n${title}\n${"-".repeat(title.length)}`);
  for (const program of stop) {
    const index = programs.indexOf(program);
    const statement = file.statements[index + 1];
    if (statement === undefined) continue;
    const error = diagnostics.find(({ start = 0 }) => start >= statement.pos && start < statement.end);
    console.log(`\n${(DEFINITIONS[program] ?? program).replaceAll(/^/gm, "  ")}`);
    if (error) {
      const column = (error.start ?? 0) - source.indexOf(program, statement.pos);
      console.log(`  ${" ".repeat(column)}${"~".repeat(error.length ?? 1)}`);
      console.log(
        `  error TS${error.code}: ${ts.flattenDiagnosticMessageText(error.messageText, "\n").split("\n")[0]}`,
      );
    } else {
      const result = thunks[`program${index}`]();
      console.log(`  // ${inferredType(statement)}`);
      if (result.numel <= MOST_PRINTED) console.log(String(result).replaceAll(/^/gm, "  "));
      else if (result.shape) console.log(`  // ran, and has the shape [${result.shape.join(", ")}]`);
    }
  }
}

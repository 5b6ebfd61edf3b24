import { RawTensor } from "../autograd/raw-tensor.js";
import { quote } from "../core/quote.js";
import { isRecord } from "../core/records.js";
import { withTemporaries } from "../core/scope.js";
import { showShape, showValue } from "../core/show.js";
import { noGrad } from "../ops/gradients/gradients.js";
import type { Tensor } from "../tensor/tensor.js";
import { Module } from "./module.js";

/** One call of a `forward`, or a module that was never called. */
interface Row {
  readonly name: string;
  readonly module: Module;
  readonly depth: number;
  output: string;
}

function showOutput(value: unknown): string {
  if (value instanceof RawTensor) return showShape(value.layout.shape);
  if (Array.isArray(value)) return value.length > 0 ? `${value.length} × ${showOutput(value[0])}` : "none";
  if (!isRecord(value)) return "none";
  return Object.entries(value)
    .map(([key, part]) => `${key} ${showOutput(part)}`)
    .join(", ");
}

/** Runs the model with each `forward` watched, and then puts every module back as it was. */
function recordCalls(model: Module, inputs: readonly unknown[]): Row[] {
  const [rows, undoing]: [Row[], (() => void)[]] = [[], []];
  let depth = 0;
  try {
    for (const [name, module] of model.namedModules()) {
      const [forward, own, { training }] = [
        Reflect.get(module, "forward"),
        Object.getOwnPropertyDescriptor(module, "forward"),
        module,
      ];
      undoing.push(() => {
        module.training = training;
        if (own) Object.defineProperty(module, "forward", own);
        else Reflect.deleteProperty(module, "forward");
      });
      module.training = false;
      if (typeof forward !== "function") continue;
      const value = (...values: unknown[]): unknown => {
        const row = { name, module, depth: depth++, output: "" };
        rows.push(row);
        const result: unknown = forward.apply(module, values);
        row.output = showOutput(result);
        depth--;
        return result;
      };
      Object.defineProperty(module, "forward", { value, configurable: true });
    }
    noGrad(() => withTemporaries(() => void Reflect.get(model, "forward")(...inputs)));
  } finally {
    for (const undo of undoing) undo();
  }
  return rows;
}

function countOf(parameters: Iterable<Tensor>): number {
  return Array.from(parameters).reduce((total, { numel }) => total + numel, 0);
}

function showCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** A parameter counts once, in the innermost row that holds it. */
function showParameterCounts(rows: readonly Row[]): string[] {
  const owners = new Map<Tensor, Row>();
  for (const row of rows.toSorted((one, other) => other.depth - one.depth))
    for (const parameter of row.module.parameters()) if (!owners.has(parameter)) owners.set(parameter, row);
  return rows.map((row, index) => {
    const held = row.module.parameters();
    const count = countOf(held.filter((parameter) => owners.get(parameter) === row));
    const isLeaf = (rows[index + 1]?.depth ?? 0) <= row.depth;
    return count > 0 ? showCount(count) : isLeaf && held.length > 0 ? "(shared)" : "";
  });
}

/**
 * A table of the layers that a model calls for some inputs, in order, with the shape of each one's output and the
 * number of its parameters. The model runs once, in evaluation mode and without gradients, and is left as it was.
 *
 * @example
 * ```ts
 * const model = new Sequential(new Linear(64, 32), new ReLU(), new Linear(32, 10));
 * console.log(summary(model, zeros([1, 64])));
 * ```
 */
export function summary<Inputs extends unknown[]>(
  model: Module & { readonly forward: (...inputs: NoInfer<Inputs>) => unknown },
  ...inputs: Inputs
): string {
  if (!(model instanceof Module) || typeof model.forward !== "function")
    throw new TypeError(`summary: the model must be a Module with a forward method; got ${showValue(model)}`);
  const rows = recordCalls(model, inputs);
  const counts = showParameterCounts(rows);
  const cells = rows.map(({ name, module, depth, output }, index) => {
    const label = name === "" ? "" : `${/\p{C}/u.test(name) ? quote(name) : name}: `;
    return [`${"  ".repeat(depth)}${label}${module.constructor.name}`, output, counts[index]];
  });
  cells.unshift(["Layer", "Output shape", "Parameters"]);
  const widths = [0, 1, 2].map((column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  const [header, ...lines] = cells.map(([layer, output, count]) =>
    [layer.padEnd(widths[0]), output.padEnd(widths[1]), count.padStart(widths[2])].join("  ").trimEnd(),
  );
  const [all, rule] = [model.parameters(), "-".repeat(header.length)];
  const trainable = countOf(all.filter(({ requiresGrad }) => requiresGrad));
  const totals = `Total parameters: ${showCount(countOf(all))} (${showCount(trainable)} trainable)`;
  return [header, rule, ...lines, rule, totals].join("\n");
}

import type { FileInfo, TensorInfo } from "../io/inspect.js";
import { quote } from "../core/quote.js";
import { FormatError } from "../core/errors.js";
import { showShape } from "../core/show.js";
import { elementCount } from "../core/rules/sizes.js";

const LOADERS = { npy: "loadNpy", npz: "loadNpz", safetensors: "loadSafetensors" } as const;
/** One very long name must not widen every row. */
const WIDEST_PADDING = 80;

/** Text from a file, quoted unless it is plainly harmless. */
function plain(text: string): string {
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : quote(text);
}

function showBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  let [value, unit] = [bytes, 0];
  for (; value >= 999.95 && unit < units.length - 1; unit++) value /= 1000;
  return `${unit === 0 ? value : value.toFixed(1)} ${units[unit]}`;
}

function showDType({ dtype, storedAs }: TensorInfo): string {
  if (dtype === undefined) return `${plain(storedAs)} (unsupported)`;
  return dtype === storedAs ? dtype : `${storedAs} (loads as ${dtype})`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function printListing({ format, tensors, metadata }: FileInfo): string {
  const rows = tensors.map((tensor) => [
    format === "npy" ? "(array)" : plain(tensor.name),
    showShape(tensor.shape),
    showDType(tensor),
    tensor.bytes === undefined ? "?" : showBytes(tensor.bytes),
  ]);
  rows.unshift(["name", "shape", "dtype", "size"]);
  const widths = rows[0].map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, Math.min(row[column].length, WIDEST_PADDING)), 0),
  );
  const lines = rows.map((row) =>
    row
      .map((cell, column) => (column === 3 ? cell.padStart(widths[column]) : cell.padEnd(widths[column])))
      .join("  "),
  );
  const elements = tensors.reduce((sum, { shape }) => sum + elementCount(shape), 0);
  const bytes = tensors.reduce((sum, tensor) => sum + (tensor.bytes ?? 0), 0);
  const shardCount = new Set(tensors.flatMap(({ shard }) => shard ?? [])).size;
  const inShards = shardCount > 0 ? ` in ${counted(shardCount, "shard")}` : "";
  lines.push(
    "",
    `${format}: ${counted(tensors.length, "tensor")}, ${counted(elements, "element")}, ${showBytes(bytes)}${inShards}`,
  );
  for (const [key, value] of Object.entries(metadata)) lines.push(`metadata ${plain(key)}: ${quote(value)}`);
  return `${lines.join("\n")}\n`;
}

export function printModule({ format, tensors }: FileInfo): string {
  const expect = ({ shape, dtype }: TensorInfo): string =>
    `{ shape: ${showShape(shape)}, dtype: "${dtype}" }`;
  if (format === "npy" && tensors[0].dtype === undefined) {
    throw new FormatError(`the element type ${quote(tensors[0].storedAs)} is not supported`);
  }
  const lines = tensors.map((tensor) => {
    const name = quote(tensor.name);
    if (tensor.dtype === undefined)
      return `  // ${name} is left out: ${quote(tensor.storedAs)} is not supported\n`;
    // As a plain key, __proto__ would set the object's prototype.
    return `  ${tensor.name === "__proto__" ? `[${name}]` : name}: ${expect(tensor)},\n`;
  });
  const value = format === "npy" ? expect(tensors[0]) : `{\n${lines.join("")}}`;
  return (
    `// Made by \`shapewise inspect --types\`. Use it as ${LOADERS[format]}(source, expected).\n` +
    `export const expected = ${value} as const;\n`
  );
}

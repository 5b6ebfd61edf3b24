// Compiles the AssemblyScript kernels into src/backends/wasm/binary.generated.ts, unless that is up to date.
// A tag in the comment above a function exports it, once for each dtype listed: see docs/performance.md.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SOURCES = fileURLToPath(new URL("../src/backends/wasm/assembly/", import.meta.url));
const TARGET = fileURLToPath(new URL("../src/backends/wasm/binary.generated.ts", import.meta.url));

const LANES = { float32: "f32", float64: "f64", int32: "i32", int64: "i64", uint8: "u8" };
const TAGGED_FUNCTION = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*export function (\w+)(?:<([^>]*)>)?\(([^)]*)\)/g;
const TAG = /@(kernel|fused|loop|elementwise|predicate)\b([\w ]*)/g;
const VECTOR_CONSTANT = /\(v128\.const [^)]*\)/g;
const INPUTS = ["first", "second", "third"];
const LOOP_PARAMETERS = ["count", "out", ...INPUTS.flatMap((input) => [input, `${input}Moves`])];

/** The dtypes to fill `count` type parameters with. Two parameters take every pair of different dtypes. */
function instantiations(dtypes, count) {
  if (count === 0) return [[]];
  if (count === 1) return dtypes.map((dtype) => [dtype]);
  return dtypes.flatMap((from) => dtypes.filter((to) => to !== from).map((to) => [from, to]));
}

function taggedFunctions(file, source) {
  return [...source.matchAll(TAGGED_FUNCTION)].flatMap(([, comment, name, generics, parameters]) =>
    [...comment.matchAll(TAG)].flatMap(([, tag, listed]) =>
      instantiations(listed.trim().split(/ +/), generics?.split(",").length ?? 0).map((dtypes) => ({
        tag,
        file,
        name,
        exported: [name, ...dtypes].join("_"),
        lanes: dtypes.map((dtype) => LANES[dtype]),
        arity: parameters.split(":").length - 1,
      })),
    ),
  );
}

/** Narrows masks until each lane is a byte. */
function packMasks(masks) {
  if (masks.length === 1) return masks[0];
  const half = masks.length / 2;
  return `i8x16.narrow_i16x8_s(${packMasks(masks.slice(0, half))}, ${packMasks(masks.slice(half))})`;
}

/** A loop that applies a function of vectors to contiguous runs, whose length is a multiple of 16 elements. */
function vectorLoop({ tag, arity, lanes: [lane] }, callee) {
  const inputs = INPUTS.slice(0, arity);
  const size = Number(lane.slice(1)) / 8;
  // Stepping several addresses costs as much as simple arithmetic, so those loops are unrolled.
  const vectors = tag === "predicate" ? size : arity > 1 ? Math.min(size, 4) : 1;
  const results = Array.from({ length: vectors }, (_, index) => {
    return `inline.always(${callee}(${inputs.map((input) => `v128.load(${input}, ${16 * index})`)}))`;
  });
  const stored = tag === "predicate" ? [`i8x16.abs(${packMasks(results)})`] : results;
  return `const end = out + count * ${tag === "predicate" ? 1 : size};
    do {
      ${stored.map((result, index) => `v128.store(out, ${result}, ${16 * index});`).join(" ")}
      out += ${16 * stored.length};
      ${inputs.map((input) => `${input} += ${input}Moves * ${16 * vectors};`).join(" ")}
    } while (out < end);`;
}

function exportOf(entry) {
  const { tag, file, name, exported, lanes, arity } = entry;
  const callee = `source_${exported}${lanes.length > 0 ? `<${lanes.join(", ")}>` : ""}`;
  const isKernel = tag === "kernel" || tag === "fused";
  const parameters = isKernel ? ["first", "end", "scratch"] : LOOP_PARAMETERS;
  const body =
    isKernel || tag === "loop"
      ? `${callee}(${parameters.slice(0, arity).map((parameter) => `<u32>${parameter}`)});`
      : vectorLoop(entry, callee);
  return `import { ${name} as source_${exported} } from "./${file.replace(/\.ts$/, "")}";
    export function ${exported}(${parameters.map((parameter) => `${parameter}: usize`)}): void { ${body} }`;
}

/** `@inline` is written in comments, since a decorator on a function is not TypeScript that tools can parse. */
function readSource(name) {
  if (!name.endsWith(".ts") || !existsSync(SOURCES + name)) return null;
  return readFileSync(SOURCES + name, "utf8").replaceAll(/@inline\s*\*\//g, "*/ @inline");
}

/**
 * Moves the vector constants of a function, given as text, to its start. The V8 of Node 24 would otherwise build
 * each afresh on every turn of a loop, which halves the speed of `exp`.
 */
function hoistConstants(text) {
  const constants = [...new Set(text.match(VECTOR_CONSTANT))];
  const locals = constants.map((_, index) => `(local $vector${index} v128)\n`);
  const assignments = constants.map((constant, index) => `(local.set $vector${index} ${constant})\n`);
  return text
    .replaceAll(VECTOR_CONSTANT, (constant) => `(local.get $vector${constants.indexOf(constant)})`)
    .replace(/^.*\n(?: +\(local .*\n)*/, (declarations) =>
      [declarations, ...locals, ...assignments].join(""),
    );
}

async function assemble(text) {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const [preamble, ...functions] = text.split(/^(?= \(func )/m);
  const module = binaryen.parseText(preamble + functions.map(hoistConstants).join(""));
  const binary = Buffer.from(module.emitBinary());
  module.dispose();
  return binary;
}

/**
 * The form that `bytesOf` in engine.ts reads. Most bytes take one character, and equal runs of them stay equal, so it
 * compresses nearly as well as the binary itself. Hexadecimal would be 2.5 KB larger, and Base64 10 KB.
 */
function asText(binary) {
  const characters = (value) =>
    ["", "#", "$"][Math.floor(value / 86)] + String.fromCharCode(40 + (value % 86));
  return Array.from(binary, (byte) => characters((byte + 8) % 256)).join("");
}

async function compile(entries, features) {
  const { default: asc } = await import("assemblyscript/asc");
  const entry = entries.map(exportOf).join("\n");
  const options = `entry.ts --textFile out.wast -O3 --noAssert --runtime stub --importMemory --importTable
    --initialMemory 1 --maximumMemory 65536 --memoryBase 16 --disableWarning 201 --enable ${features}`;
  let text;
  const { error, stderr } = await asc.main(options.split(/\s+/), {
    readFile: (name) => (name === "entry.ts" ? entry : readSource(name)),
    writeFile: (_, contents) => void (text = contents),
    listFiles: () => [],
  });
  if (error) throw new Error(`The kernels do not compile:\n${stderr.toString()}`);
  const binary = await assemble(text);
  // The import's kind is followed by its flags, one of which says whether the memory is shared.
  const memoryImport = Buffer.from("\x03env\x06memory\x02");
  const flagsAt = binary.indexOf(memoryImport) + memoryImport.length;
  if (binary[flagsAt] !== 1) throw new Error("The compiled kernels do not import their memory as expected");
  return { flagsAt, text: asText(binary) };
}

export default async function buildKernels() {
  const files = readdirSync(SOURCES)
    .filter((file) => file.endsWith(".ts"))
    .sort();
  const sources = files.map((file) => readFileSync(SOURCES + file, "utf8"));
  const inputs = JSON.stringify([files, sources, readFileSync(fileURLToPath(import.meta.url), "utf8")]);
  const header = `// Made by scripts/build-kernels.mjs from sources ${createHash("sha1").update(inputs).digest("hex")}.\n`;
  if (existsSync(TARGET) && readFileSync(TARGET, "utf8").startsWith(header)) return;

  const entries = files.flatMap((file, index) => taggedFunctions(file, sources[index]));
  const portable = await compile(
    entries.filter(({ tag }) => tag !== "fused"),
    "simd",
  );
  const fused = await compile(
    entries.filter(({ tag }) => tag === "fused"),
    "simd,relaxed-simd",
  );
  // Renamed into place, so that a compiler running beside this never reads half a file.
  const partial = `${TARGET}.${process.pid}.generated.ts`;
  writeFileSync(
    partial,
    `${header}export const PORTABLE = ${JSON.stringify(portable)};\nexport const FUSED = ${JSON.stringify(fused)};\n`,
  );
  renameSync(partial, TARGET);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildKernels();

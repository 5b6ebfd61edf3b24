// Turns cases into small generic functions, and asks a compiler about them as a user of the built package.
import { execFile } from "node:child_process";
import { Consumer, tscOf } from "../support/consumer.js";
import { type Case, type Described, showSizes } from "./cases.js";

export interface Probe {
  case: Case;
  /** "types" and "unknown" must compile, the latter with sizes widened to `number`; "errors" must not. */
  check: "types" | "unknown" | "errors";
  source: string;
}

export interface Outcome extends Probe {
  diagnostics: string[];
  /** The result's shape fits a type that no shape does. */
  isAnyOrNever: boolean;
}

function declare({ ts, inputs }: Case, blur = (sizes: Described["shape"]) => sizes) {
  const parameters = Object.entries(inputs).map(
    ([name, { shape, dtype }]) => `, ${name}: sw.Tensor<${showSizes(blur(shape))}, "${dtype}">`,
  );
  return `<B extends number, T extends number>(B: B, T: T${parameters.join("")}) { const result = ${ts};`;
}

export function probesOf(probed: Case): Probe[] {
  const probe = (check: Probe["check"], ...parts: string[]) => ({
    case: probed,
    check,
    source: parts.join(" "),
  });
  if (probed.expect === undefined) return [probe("errors", declare(probed))];

  const { shape, dtype } = probed.expect;
  const admits = `const admits: typeof result.shape = null! as ${showSizes(shape)}; const dtype: "${dtype}" = result.dtype;`;
  const exact = `const exact: readonly ${showSizes(shape)} = result.shape;`;
  const rank = `const rank: ${shape.length} = result.shape.length;`;
  const known = probe("types", declare(probed), admits, probed.inexact ? rank : exact);
  if (probed.kind === "generic") return [known];

  // Half the cases hide every size, and half only one. The rank must survive, except through squeeze().
  const turn = Number(probed.id.split("/")[1]);
  const blur = (sizes: Described["shape"]) =>
    sizes.map((size, axis) => (turn % 2 === 0 || axis === turn % sizes.length ? "number" : size));
  return [
    known,
    probe("unknown", declare(probed, blur), admits, probed.ts.includes("squeeze()") ? "" : rank),
  ];
}

/** What a compiler prints for one module that imports the package. */
async function runCompiler(compiler: string, source: string): Promise<string> {
  const project = new Consumer({ noEmit: true, lib: ["es2022"], noErrorTruncation: true });
  try {
    project.addBuild().write("probes.mts", source);
    const command = [tscOf(compiler), "-p", ".", "--pretty", "false"];
    const options = { cwd: project.folder, maxBuffer: 2 ** 28 };
    return await new Promise((resolve) => {
      execFile(process.execPath, command, options, (_, stdout, stderr) => resolve(stdout + stderr));
    });
  } finally {
    project.remove();
  }
}

export async function compileProbes(compiler: string, probes: Probe[]): Promise<Outcome[]> {
  // Two lines a probe. The second must be rejected, which also shows that the compiler got that far.
  const lines = probes.flatMap(({ source }, index) => [
    `export function probe${index}${source}`,
    `  const impossible: "no" = result.shape; }`,
  ]);
  const printed = await runCompiler(compiler, ['import * as sw from "shapewise";', ...lines].join("\n"));
  const byLine: string[][] = [];
  for (const [, line, message] of printed.matchAll(/^probes\.mts\((\d+),\d+\): error (.*(?:\n .*)*)/gm)) {
    (byLine[Number(line)] ??= []).push(message);
  }
  if (byLine.length === 0 || byLine[1])
    throw new Error(`${compiler} could not check:\n${printed.slice(0, 2000)}`);
  return probes.map((probe, index) => ({
    ...probe,
    diagnostics: byLine[2 * index + 2] ?? [],
    isAnyOrNever: byLine[2 * index + 3] === undefined,
  }));
}

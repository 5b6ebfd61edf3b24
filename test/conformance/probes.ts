// Turns cases into small generic functions, and asks a compiler about them as a user of the built package.
import { IMPORTS } from "../support/compile.js";
import { diagnose } from "../support/diagnose.js";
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

export async function compileProbes(compiler: string, probes: Probe[]): Promise<Outcome[]> {
  // Two lines a probe. The second must be rejected, which also shows that the compiler got that far.
  const lines = probes.flatMap(({ source }, index) => [
    `export function probe${index}${source}`,
    `  const impossible: "no" = result.shape; }`,
  ]);
  const errors = await diagnose(compiler, IMPORTS, lines);
  return probes.map((probe, index) => ({
    ...probe,
    diagnostics: errors[2 * index],
    isAnyOrNever: errors[2 * index + 1].length === 0,
  }));
}

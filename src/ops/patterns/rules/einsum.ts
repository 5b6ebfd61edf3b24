import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { stretch } from "../../../core/rules/broadcast.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";

/** A letter, or for an axis under "..." a number that counts from the right. */
export type Label = string | number;

/** An einsum string, checked against its operands, with a label for every axis. */
export interface Equation {
  readonly inputs: readonly (readonly Label[])[];
  readonly output: readonly Label[];
  readonly sizes: ReadonlyMap<Label, number>;
  readonly shape: Shape;
}

const ELLIPSIS = "...";

function refuse(problem: string): never {
  throw new ShapeError(`einsum: ${problem}`);
}

/** The letters of one term, and "..." if it has one. */
function parseTerm(term: string, spec: string): string[] {
  const tokens: string[] = term.match(/\.\.\.|[^ ]/gu) ?? [];
  tokens.forEach((token, position) => {
    if (token !== ELLIPSIS && !/^[a-zA-Z]$/.test(token))
      refuse(`the label '${token}' is not a letter in '${spec}'`);
    if (token === ELLIPSIS && tokens.indexOf(token) < position) refuse(`a term has '...' twice in '${spec}'`);
  });
  return tokens;
}

function expandEllipsis(tokens: readonly string[], count: number): Label[] {
  const hidden = Array.from({ length: count }, (_, axis) => count - axis);
  return tokens.flatMap<Label>((token) => (token === ELLIPSIS ? hidden : [token]));
}

/** Without "->", the output is "..." and then the letters that appear once, in ASCII order. */
function implicitOutput(tokens: readonly string[]): string[] {
  const once = tokens.filter(
    (token) => token !== ELLIPSIS && tokens.indexOf(token) === tokens.lastIndexOf(token),
  );
  return [ELLIPSIS, ...once.sort()];
}

export function parseEinsum(spec: unknown, shapes: readonly Shape[]): Equation {
  if (typeof spec !== "string") {
    throw new TypeError(
      `einsum: the first argument is a string, such as "ij,jk->ik"; got ${showValue(spec)}`,
    );
  }
  const arrow = spec.indexOf("->");
  const terms = (arrow === -1 ? spec : spec.slice(0, arrow)).split(",");
  if (terms.length !== shapes.length) {
    refuse(`terms and operands differ in number (${terms.length} and ${shapes.length}) in '${spec}'`);
  }

  const sizes = new Map<Label, number>();
  const tokensSeen: string[] = [];
  let hiddenShape: Shape = [];
  const inputs = terms.map((term, operand) => {
    const shape = shapes[operand];
    const tokens = parseTerm(term, spec);
    const start = tokens.indexOf(ELLIPSIS);
    const hiddenCount = shape.length - tokens.length + (start === -1 ? 0 : 1);
    if (start === -1 ? hiddenCount !== 0 : hiddenCount < 0) {
      refuse(`the term '${tokens.join("")}' does not match the axes of ${showShape(shape)} in '${spec}'`);
    }
    const clash = (label: string, one: number, other: number): never =>
      refuse(`sizes differ for '${label}' (${one} and ${other}): ${showShape(shape)} in '${spec}'`);

    const labels = expandEllipsis(tokens, hiddenCount);
    labels.forEach((label, axis) => {
      if (typeof label === "number") return;
      // A size of 1 broadcasts between operands, but not along one operand's diagonal.
      const [size, own, known] = [shape[axis], shape[labels.indexOf(label)], sizes.get(label) ?? 1];
      if (own !== size) clash(label, own, size);
      if (known !== size && known !== 1 && size !== 1) clash(label, known, size);
      sizes.set(label, known === 1 ? size : known);
    });
    const stretched = stretch(hiddenShape, shape.slice(start, start + hiddenCount));
    hiddenShape = Array.isArray(stretched) ? stretched : clash(ELLIPSIS, ...stretched.clash);
    tokensSeen.push(...tokens);
    return labels;
  });
  hiddenShape.forEach((size, axis) => sizes.set(hiddenShape.length - axis, size));

  const tokens = arrow === -1 ? implicitOutput(tokensSeen) : parseTerm(spec.slice(arrow + 2), spec);
  const output = expandEllipsis(tokens, hiddenShape.length);
  const shape = output.map((label, axis) => {
    if (output.indexOf(label) < axis) refuse(`the output repeats '${label}' in '${spec}'`);
    return sizes.get(label) ?? refuse(`no operand has the output's '${label}' in '${spec}'`);
  });
  return { inputs, output, sizes, shape: checkLimits("einsum", shape) };
}

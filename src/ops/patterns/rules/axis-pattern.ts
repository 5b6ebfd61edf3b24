// Reads an einops pattern, such as "b t (h d) -> b h t d". What it means for a shape is in rearrange.ts.
import { ShapeError } from "../../../core/errors.js";
import { showValue } from "../../../core/show.js";

export type PatternOperation = "rearrange" | "reduce" | "repeat";

/** One entry for each axis: the labels that multiply to its size. A bare "..." stands for any number of axes. */
export type Side = readonly (readonly string[] | "...")[];

export interface Pattern {
  readonly left: Side;
  readonly right: Side;
  /** The labels that can be given a size. */
  readonly names: ReadonlySet<string>;
}

const NAME = /^(?!\d)[\w\u{80}-\u{10ffff}]+$/u;

/** A label such as "2", which gives its own size and matches no other label. */
export function isAnonymous(label: string): boolean {
  return /^[1-9]\d*$/.test(label);
}

function readSide(text: string, refuse: (problem: string) => ShapeError): Side {
  const side: (string[] | "...")[] = [];
  const seen = new Set<string>();
  let group: string[] | undefined;
  for (const word of text.match(/[()]|[^() ]+/g) ?? []) {
    if (word === "(" || word === ")") {
      if ((word === "(") !== (group === undefined)) throw refuse("brackets are nested or unpaired in");
      group = word === "(" ? [] : undefined;
      if (group) side.push(group);
      continue;
    }
    if (!isAnonymous(word)) {
      if (word !== "..." && !NAME.test(word))
        throw refuse(`cannot read '${word}' as a name, a size or '...' in`);
      if (seen.has(word)) throw refuse(`label '${word}' appears twice on one side of`);
      seen.add(word);
    }
    const labels = word === "1" ? [] : [word];
    if (group) group.push(...labels);
    else side.push(word === "..." ? word : labels);
  }
  if (group) throw refuse("brackets are nested or unpaired in");
  return side;
}

/** The first label of `side` that `other` lacks. */
function firstMissing(side: Side, other: Side): string | undefined {
  const others = other.flat();
  return side.flat().find((label) => isAnonymous(label) || !others.includes(label));
}

function readPattern(operation: PatternOperation, text: string): Pattern {
  const refuse = (problem: string, hint = ""): ShapeError =>
    new ShapeError(`${operation}: ${problem} '${text}'${hint}`);
  const halves = text.split("->");
  if (halves.length !== 2) throw refuse("expected one '->' in");
  const [left, right] = halves.map((half) => readSide(half, refuse));
  if (left.some((group) => group !== "..." && group.includes("..."))) {
    throw refuse("label '...' cannot be in brackets on the left of");
  }
  if (right.flat().includes("...") && !left.includes("..."))
    throw refuse("label '...' is only on the right of");
  const dropped = operation === "reduce" ? undefined : firstMissing(left, right);
  if (dropped) throw refuse(`label '${dropped}' is only on the left of`, ". Use reduce to drop an axis");
  const added = operation === "repeat" ? undefined : firstMissing(right, left);
  if (added) throw refuse(`label '${added}' is only on the right of`, ". Use repeat to add an axis");
  const names = [left, right].flat(2).filter((label) => label !== "..." && !isAnonymous(label));
  return { left, right, names: new Set(names) };
}

// A program uses a few patterns many times. The bound is for one that builds them from run-time sizes.
const MOST_REMEMBERED = 256;
const remembered = new Map<string, Pattern>();

/** A caller's pattern, checked as far as it can be without a shape. */
export function parsePattern(operation: PatternOperation, text: unknown): Pattern {
  if (typeof text !== "string") {
    throw new ShapeError(`${operation}: a pattern is a string, such as 'h w -> w h'; got ${showValue(text)}`);
  }
  const key = `${operation} ${text}`;
  let pattern = remembered.get(key);
  if (pattern === undefined) {
    pattern = readPattern(operation, text);
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    remembered.set(key, pattern);
  }
  return pattern;
}

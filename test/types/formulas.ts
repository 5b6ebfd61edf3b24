// Random formulas of sizes, their values, and pairs of them that are equal or not.
import { Generator, rand } from "shapewise";

/** NaN stands for "the operation throws". */
export const OPERATORS = {
  Plus: (a: number, b: number) => a + b,
  Times: (a: number, b: number) => a * b,
  Minus: (a: number, b: number) => (a >= b ? a - b : NaN),
  Div: (a: number, b: number) => (b > 0 && a % b === 0 ? a / b : NaN),
  FloorDiv: (a: number, b: number) => (b > 0 ? Math.floor(a / b) : NaN),
  Drop: (a: number, b: number) => Math.max(a - b, 0),
  Min: Math.min,
};

type Operator = keyof typeof OPERATORS;
type Branch = [Operator, Formula, Formula];
export type Formula = number | "A" | "B" | "C" | Branch;
export type Point = Record<"A" | "B" | "C", number>;

export function valueOf(formula: Formula, at: Point): number {
  if (!Array.isArray(formula)) return typeof formula === "number" ? formula : at[formula];
  return OPERATORS[formula[0]](valueOf(formula[1], at), valueOf(formula[2], at));
}

/** As a type, with the symbols as type parameters or as `Dim`s. */
export function write(formula: Formula, named = false): string {
  if (Array.isArray(formula))
    return `${formula[0]}<${write(formula[1], named)}, ${write(formula[2], named)}>`;
  return named && typeof formula === "string" ? `Dim<"${formula}">` : String(formula);
}

const SIZES = [0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 17, 24, 37, 144];
const POINTS = SIZES.flatMap((A) => SIZES.flatMap((B) => SIZES.map((C) => ({ A, B, C }))));

/** Undefined where the two formulas hardly ever both have a value. */
function areEqual(left: Formula, right: Formula) {
  const gaps = POINTS.map((at) => valueOf(left, at) - valueOf(right, at)).filter((gap) => !Number.isNaN(gap));
  return gaps.length < 30 ? undefined : gaps.every((gap) => gap === 0);
}

const is = (formula: Formula, ...operators: Operator[]): formula is Branch =>
  Array.isArray(formula) && operators.includes(formula[0]);

/** Each gives an equal formula, or `false` where it does not apply. `extra` is a leaf to add and take away. */
// prettier-ignore
const LAWS: ((e: Formula, extra: Formula) => Formula | false)[] = [
  (e) => is(e, "Plus", "Times", "Min") && [e[0], e[2], e[1]],
  (e) => is(e, "Plus", "Times") && is(e[1], e[0]) && [e[0], e[1][1], [e[0], e[1][2], e[2]]],
  (e) => is(e, "Times") && is(e[2], "Plus", "Minus") && [e[2][0], ["Times", e[1], e[2][1]], ["Times", e[1], e[2][2]]],
  (e) => is(e, "Times") && e[1] === 2 && ["Plus", e[2], e[2]],
  (e, extra) => ["Minus", ["Plus", extra, e], extra],
  (e, extra) => [is(e, "Plus") ? "FloorDiv" : "Div", ["Times", extra, e], extra],
  (e) => is(e, "FloorDiv") && ["Minus", ["FloorDiv", ["Plus", e[1], e[2]], e[2]], 1],
  (e) => is(e, "FloorDiv") && is(e[1], "FloorDiv") && ["FloorDiv", e[1][1], ["Times", e[1][2], e[2]]],
  (e) => is(e, "FloorDiv", "Div") && [e[0], ["Times", 2, e[1]], ["Times", e[2], 2]],
  (e) => is(e, "Min") && ["Minus", e[1], ["Drop", e[1], e[2]]],
  (e) => is(e, "Drop") && ["Drop", ["Plus", e[1], 1], ["Plus", 1, e[2]]],
  (e) => is(e, "Drop") && is(e[1], "Drop") && ["Drop", e[1][1], ["Plus", e[1][2], e[2]]],
  (e) => is(e, "Minus") && is(e[1], "Minus") && ["Minus", e[1][1], ["Plus", e[1][2], e[2]]],
];

export function formulaMaker(seed: number) {
  const generator = new Generator(seed);
  const random = () => rand([], { generator }).item();
  const pick = <const Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const operator = () =>
    pick(["Plus", "Plus", "Times", "Minus", "Div", "FloorDiv", "FloorDiv", "Drop", "Min"]);
  const leaf = (): Formula => (random() < 0.6 ? pick(["A", "A", "B", "C"]) : pick([1, 1, 2, 2, 3, 4]));

  function formula(depth: number): Formula {
    if (depth === 0 || (depth < 3 && random() < 0.25)) return leaf();
    const name = operator();
    const isByNumber = name.endsWith("Div") && random() < 0.7;
    return [name, formula(depth - 1), isByNumber ? pick([2, 2, 3, 4]) : formula(depth - 1)];
  }

  function somewhere(e: Formula, change: (part: Formula) => Formula): Formula {
    if (!Array.isArray(e) || random() >= 0.6) return change(e);
    return random() < 0.5 ? [e[0], somewhere(e[1], change), e[2]] : [e[0], e[1], somewhere(e[2], change)];
  }

  const byLaw = (e: Formula) => pick(LAWS.map((law) => law(e, leaf())).filter((equal) => equal !== false));
  const rewrite = (e: Formula, steps: number): Formula =>
    steps === 0 ? e : rewrite(somewhere(e, byLaw), steps - 1);
  const spoil = (e: Formula): Formula =>
    Array.isArray(e)
      ? pick<Formula>([
          [operator(), e[1], e[2]],
          [e[0], e[2], e[1]],
          [e[0], ["Plus", e[1], 1], e[2]],
        ])
      : leaf();

  return {
    /** Two formulas that are equal wherever both have a value, or that are not. */
    pair(equal: boolean): [Formula, Formula] {
      for (;;) {
        const left = formula(3);
        const rewritten = rewrite(left, pick([1, 2]));
        const right = equal ? rewritten : somewhere(rewritten, spoil);
        if (/\b[ABC]\b/.test(write(left)) && areEqual(left, right) === equal) return [left, right];
      }
    },
    /** A formula, and some points at which it has a value. */
    withPoints(count: number): [Formula, Point[]] {
      for (;;) {
        const made = formula(3);
        const points = Array.from({ length: 20 }, () => pick(POINTS)).filter((at) => valueOf(made, at) >= 0);
        if (points.length >= count) return [made, points.slice(0, count)];
      }
    },
  };
}

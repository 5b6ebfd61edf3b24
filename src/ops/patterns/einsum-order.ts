// Chooses which two operands of an einsum to multiply next.
import type { Label } from "./rules/einsum.js";

type Labels = readonly Label[];

/** Replaces the operands at two positions with their product, which goes last and has `labels`. */
export interface Step {
  readonly first: number;
  readonly second: number;
  readonly labels: Labels;
}

/** Up to this many operands every order is tried: there are 180 for five, but 2,700 for six. */
const EXHAUSTIVE_LIMIT = 5;

/** The steps that reduce `terms` to one, with few multiplications in all. */
export function contractionOrder(
  terms: readonly Labels[],
  output: Labels,
  sizes: ReadonlyMap<Label, number>,
): readonly Step[] {
  const volume = (labels: Labels): number =>
    labels.reduce<number>((count, label) => count * (sizes.get(label) ?? 1), 1);

  function consider(remaining: readonly Labels[], first: number, second: number) {
    const others = remaining.filter((_, position) => position !== first && position !== second);
    const involved = [...new Set([...remaining[first], ...remaining[second]])];
    const labels = involved.filter(
      (label) => output.includes(label) || others.some((term) => term.includes(label)),
    );
    const growth = volume(labels) - volume(remaining[first]) - volume(remaining[second]);
    return { step: { first, second, labels }, next: [...others, labels], cost: volume(involved), growth };
  }

  function search(remaining: readonly Labels[]): { steps: readonly Step[]; cost: number } {
    if (remaining.length === 1) return { steps: [], cost: 0 };
    const candidates = remaining.flatMap((_, second) =>
      Array.from({ length: second }, (_, first) => consider(remaining, first, second)),
    );
    // With too many orders to try, take the product that frees the most memory.
    const tried =
      remaining.length <= EXHAUSTIVE_LIMIT
        ? candidates
        : candidates.sort((one, other) => one.growth - other.growth || one.cost - other.cost).slice(0, 1);
    return tried
      .map(({ step, next, cost }) => {
        const rest = search(next);
        return { steps: [step, ...rest.steps], cost: cost + rest.cost };
      })
      .reduce((best, plan) => (plan.cost < best.cost ? plan : best));
  }

  return search(terms).steps;
}

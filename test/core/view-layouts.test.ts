import fc from "fast-check";
import { expect, test } from "vitest";
import { Layout } from "../../src/core/layout.js";
import { reshapeLayout } from "../../src/core/view-layouts.js";

function offsets({ shape, strides, offset }: Layout) {
  return shape.reduce(
    (starts, size, axis) =>
      starts.flatMap((start) => Array.from({ length: size }, (_, index) => start + index * strides[axis])),
    [offset],
  );
}

/** The only strides that could work: the distance of each axis's second entry from its first. */
function candidate(source: Layout, target: number[]) {
  const places = offsets(source);
  const strides = Layout.rowMajor(target).strides.map((step) => (places[step] ?? 0) - places[0]);
  return new Layout(target, strides, source.offset);
}

test("reshapeLayout finds a view exactly when one exists", () => {
  const axis = fc.tuple(fc.constantFrom(1, 2, 3, 4), fc.constantFrom(0, 1, 2, 3, 4, 6, 8, 12, -1, -2, -4));
  const outcomes = { view: 0, copy: 0 };
  fc.assert(
    fc.property(fc.array(axis, { maxLength: 4 }), fc.infiniteStream(fc.nat(2)), (axes, slots) => {
      const source = new Layout(
        axes.map(([size]) => size),
        axes.map(([, stride]) => stride),
        100,
      );
      const target = [1, 1, 1];
      for (const factor of source.shape.flatMap((size) => (size === 4 ? [2, 2] : [size]))) {
        target[slots.next().value] *= factor;
      }
      const exists = String(offsets(candidate(source, target))) === String(offsets(source));
      const found = reshapeLayout(source, target);
      expect(found && offsets(found)).toEqual(exists ? offsets(source) : undefined);
      outcomes[exists ? "view" : "copy"]++;
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(Math.min(outcomes.view, outcomes.copy)).toBeGreaterThan(500);
});

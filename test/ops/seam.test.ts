import * as sw from "shapewise";
import ts from "typescript";
import { expect, it } from "vitest";
import { root } from "../support/consumer.js";

const x: any = sw.ones([2, 2]);

/** The most arguments that any signature of each public function and method takes. */
function declaredCounts() {
  const file = `${root}/dist/index.d.ts`;
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const tensor = checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === "Tensor"));
  const countsOf = (symbols, owner) =>
    symbols.flatMap((symbol) => {
      const lists = checker
        .getTypeOfSymbol(symbol)
        .getCallSignatures()
        .map(({ parameters }) => parameters);
      const fixed = lists.filter(
        (list) => !list.some(({ valueDeclaration }) => valueDeclaration.dotDotDotToken),
      );
      const isPublished = typeof owner[symbol.name] === "function" && fixed.length > 0;
      return isPublished ? [[symbol.name, Math.max(...fixed.map(({ length }) => length)), owner]] : [];
    });
  return [...countsOf(exported, sw), ...countsOf(tensor.getProperties(), x)];
}

/** These compute nothing from tensors, or have a caller that passes more. */
const LENIENT = new Set(
  "isTensor dim times plus manualSeed memoryUsage setThreads backend setBackend dispose toJSON".split(" "),
);

function messageOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

it("every operation refuses one argument more than its signatures have, and no fewer", () => {
  const counts = declaredCounts().filter(([name]) => !LENIENT.has(name));
  expect(counts.length).toBeGreaterThan(200);
  for (const [name, count, owner] of counts) {
    const withArguments = (length) =>
      messageOf(() => owner[name](...Array.from({ length }, () => ({ alpha: 2 }))));
    expect
      .soft(withArguments(count + 1), name)
      .toMatch(new RegExp(`^${name}: takes .*, so { alpha } would be ignored`));
    expect.soft(withArguments(count) ?? "", name).not.toContain("would be ignored");
  }
});

it.each([
  [() => x.sub_(x, { alpha: 2 }), "sub_: takes at most 1 argument, so { alpha } would be ignored"],
  [() => x.round_({ decimals: 1 }), "round_: takes no arguments, so { decimals } would be ignored"],
  [() => x.flip(0, 1), "flip: takes at most 1 argument, so 1 would be ignored. Several axes go in one array"],
  [() => sw.silu(x, true), "silu: takes at most 1 argument, so true would be ignored"],
])("names what would be ignored: %s", (action, message) => {
  const before = x.toArray();
  expect(action).toThrow(new TypeError(message));
  expect(x.toArray()).toEqual(before);
});

it("functions still serve as callbacks, and undefined is no argument", () => {
  const y = sw.ones([2, 2]);
  expect([y, y, y].reduce(sw.matmul).toArray()).toEqual([
    [4, 4],
    [4, 4],
  ]);
  expect([y].map(sw.silu)[0].equal(Array.from([y], sw.silu)[0])).toBe(true);
  expect(y.softmax(1, undefined).toArray()).toEqual([
    [0.5, 0.5],
    [0.5, 0.5],
  ]);
});

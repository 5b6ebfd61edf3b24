import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";

test("the pattern rule agrees with its twin", async () => {
  const refusals = [
    ["'a b'", "expected one '->' in 'a b'"],
    ["'a -> b -> c'", "expected one '->' in 'a -> b -> c'"],
    ["'a ((b)) -> a b'", "brackets are nested or unpaired in 'a ((b)) -> a b'"],
    ["'a b) -> a b'", "brackets are nested or unpaired in 'a b) -> a b'"],
    ["'a b -> (a b'", "brackets are nested or unpaired in 'a b -> (a b'"],
    ["'a, b -> b a'", "cannot read 'a,' as a name, a size or '...' in 'a, b -> b a'"],
    ["'a 0 -> a'", "cannot read '0' as a name, a size or '...' in 'a 0 -> a'"],
    ["'a a -> a'", "label 'a' appears twice on one side of 'a a -> a'"],
    ["'a b -> a'", "label 'b' is only on the left of 'a b -> a'. Use reduce to drop an axis"],
    ["'2 b -> b 2'", "label '2' is only on the left of '2 b -> b 2'. Use reduce to drop an axis"],
    ["'a b -> a b c'", "label 'c' is only on the right of 'a b -> a b c'. Use repeat to add an axis"],
    ["'a b -> a b ...'", "label '...' is only on the right of 'a b -> a b ...'"],
    ["'(...) -> ...'", "label '...' cannot be in brackets on the left of '(...) -> ...'"],
    ["'a -> a'", "the left side and the tensor differ in rank: 'a -> a' on [2, 6]"],
    [
      "'a b c ... -> ... a b c'",
      "the left side and the tensor differ in rank: 'a b c ... -> ... a b c' on [2, 6]",
    ],
    ["'a b -> a b', { c: 1 }", "a size is given for 'c', which is not a name in 'a b -> a b'"],
    ["'a b -> a b', { b: 1.5 }", "a size must be a whole number, 0 or more; got 1.5"],
    ["'a b -> a b', { b: 5 }", "group (b) does not match its axis (5 and 6): 'a b -> a b' on [2, 6]"],
    ["'1 b -> b'", "group () does not match its axis (1 and 2): '1 b -> b' on [2, 6]"],
    ["'a (b c) -> a b c'", "label 'b' or 'c' needs a size: 'a (b c) -> a b c' on [2, 6]"],
    [
      "'a (b c) -> a b c', { b: 4 }",
      "no size fits 'c' (6 is not a multiple of 4): 'a (b c) -> a b c' on [2, 6]",
    ],
    ["'a (b c) -> a b c', { b: 0 }", "a size of 0 makes 'c' ambiguous: 'a (b c) -> a b c' on [2, 6]"],
  ];
  await expectAgreement({
    ...Object.fromEntries(
      refusals.map(([rest, problem]) => [`rearrange(zeros([2, 6]), ${rest})`, `rearrange: ${problem}`]),
    ),
    "rearrange(zeros([2, 3, 4, 5]), 'b ... c->c (...)(b) 1')": 'Tensor<[5, 12, 2, 1], "float32">',
    "rearrange(zeros([2, 0]), 'höhe constructor -> constructor höhe')": 'Tensor<[0, 2], "float32">',
    "repeat(zeros([3], { dtype: 'bool' }), 'w -> 2 (w n 2)', { n: 5 })": 'Tensor<[2, 30], "bool">',
    "repeat(zeros([3]), 'w -> w n')": "repeat: label 'n' needs a size: 'w -> w n' on [3]",
    "repeat(zeros([3]), 'w -> 2')":
      "repeat: label 'w' is only on the left of 'w -> 2'. Use reduce to drop an axis",
    "reduce(zeros([4, 6], { dtype: 'int8' }), '(h 2) (w 2) -> h w', 'sum')": 'Tensor<[2, 3], "int64">',
    "reduce(zeros([4, 6], { dtype: 'int8' }), '... w -> w ()', 'max')": 'Tensor<[6, 1], "int8">',
    "reduce(zeros([4]), 'w -> w', 'any')": 'Tensor<[4], "bool">',
    "reduce(zeros([4], { dtype: 'int32' }), 'w ->', 'mean')":
      "mean: needs a float dtype; got int32. Convert with to(dtype)",
  });
});

const parsedFiles = ts.createDocumentRegistry();

test.each([
  ["rearrange(x, 'b (h d) -> b h d', { | })", ["b", "d", "h"]],
  ["rearrange(x, 'b (head width) -> b head width', { b: 2, he| })", ["head", "width"]],
  ["reduce(x, '... (w p 2) -> w', 'max', { | })", ["p", "w"]],
  ["repeat(x, 'b c -> b c copies', { | })", ["b", "c", "copies"]],
])("an editor completes the names in %s", (call, names) => {
  const source = `import { rearrange, reduce, repeat, zeros } from "../src/index.js"; const x = zeros([2, 8]); ${call}`;
  const snippet = path.resolve(import.meta.dirname, "../../snippet.ts");
  const editor = ts.createLanguageService(
    {
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, types: [] }),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getScriptFileNames: () => [snippet],
      getScriptVersion: (file) => (file === snippet ? call : ""),
      getScriptSnapshot: (file) =>
        ts.ScriptSnapshot.fromString(
          file === snippet ? source.replace("|", "") : (ts.sys.readFile(file) ?? ""),
        ),
    },
    parsedFiles,
  );
  const offered = editor.getCompletionsAtPosition(snippet, source.indexOf("|"), {})?.entries ?? [];
  expect(offered.map(({ name }) => name).sort()).toEqual(names);
});

// How long an editor waits for hover and completion after an edit to the GPT example:
//   npm run build && npx tsx bench/editor.ts
import fs from "node:fs";
import path from "node:path";
import { Consumer, root } from "../test/support/consumer.js";
import { type Editor, openEditor, typeAt, versions } from "../test/support/editor/index.js";

const WARM_UPS = 30;
const ROUNDS = 40;

const model = fs.readFileSync(path.join(root, "examples/models/gpt2.ts"), "utf8");

/** The end of the attention layer, where the most depends on what comes before. */
const ANCHOR = "const attended = x.add(";
if (!model.includes(ANCHOR)) throw new Error(`The GPT example no longer holds "${ANCHOR}"`);

/** Each round types a new name, so that the compiler starts from a changed file. */
const questions: Record<string, (editor: Editor, type: (line: string) => number) => Promise<boolean>> = {
  hover: async (editor, type) =>
    (await editor.hover(type("const ‸NAME = mixed.transpose(1, 2).flatten(2);"))).text.includes(
      "Tensor<[B, T,",
    ),
  completion: async (editor, type) =>
    (await editor.completions(type("const NAME = mixed.‸;"))).some(({ name }) => name === "matmul"),
  "errors in the file": async (editor, type) => {
    type("const NAME = mixed.sum(4);");
    return (await editor.errors()).length === 1;
  },
};

const user = new Consumer().addBuild();
user.write("model.ts", model);
const rows = [];
for (const version of versions) {
  const editor = await openEditor(version, user.folder, "model.ts");
  for (const [question, ask] of Object.entries(questions)) {
    const times: number[] = [];
    for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
      const type = (line: string): number =>
        typeAt(editor, model.replace(ANCHOR, `${line.replace("NAME", `typed${round}`)}\n${ANCHOR}`));
      const start = performance.now();
      if (!(await ask(editor, type))) throw new Error(`TypeScript ${version} got the ${question} wrong`);
      times.push(performance.now() - start);
    }
    const warm = times.slice(WARM_UPS).sort((left, right) => left - right);
    const at = (share: number): number => Math.round(warm[Math.floor(share * ROUNDS)]);
    rows.push({ TypeScript: version, question, "median, ms": at(0.5), "90th percentile, ms": at(0.9) });
  }
  await editor.close();
}
user.remove();
console.table(rows);

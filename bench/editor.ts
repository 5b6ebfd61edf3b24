// How long an editor waits for hover, completion and errors after an edit to an attention layer:
//   npm run build && npx tsx bench/editor.ts
import fs from "node:fs";
import path from "node:path";
import { Consumer, root } from "../test/support/consumer.js";
import { type Editor, openEditor, typeAt, versions } from "../test/support/editor/index.js";

const WARM_UPS = 30;
const ROUNDS = 40;

/** A line is typed before `anchor`, about `heads`: the end of the layer, where the most depends on what comes before. */
const SUBJECTS = [
  { file: "examples/attention.ts", anchor: "return weights.matmul(", heads: "weights.matmul(value)" },
  { file: "examples/models/gpt2.ts", anchor: "const attended = x.add(", heads: "mixed" },
];

type Question = (editor: Editor, type: (line: string) => number, heads: string) => Promise<boolean>;

const questions: Record<string, Question> = {
  async hover(editor, type, heads) {
    const { text } = await editor.hover(type(`const ‸NAME = ${heads}.transpose(1, 2).flatten(2);`));
    return text.includes("Tensor<[B, T,");
  },
  completion: async (editor, type, heads) =>
    (await editor.completions(type(`const NAME = ${heads}.‸;`))).some(({ name }) => name === "matmul"),
  async errors(editor, type, heads) {
    type(`const NAME = ${heads}.sum(4);`);
    return (await editor.errors()).length === 1;
  },
};

/** The median in milliseconds, and the 90th percentile in brackets. */
async function timeOf(attempt: (round: number) => Promise<void>): Promise<string> {
  const times: number[] = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    const start = performance.now();
    await attempt(round);
    times.push(performance.now() - start);
  }
  const warm = times.slice(WARM_UPS).sort((left, right) => left - right);
  const at = (share: number): number => Math.round(warm[Math.floor(share * ROUNDS)]);
  return `${at(0.5)} (${at(0.9)})`;
}

const user = new Consumer().addBuild();
const rows = [];
for (const { file, anchor, heads } of SUBJECTS) {
  const model = fs.readFileSync(path.join(root, file), "utf8");
  if (!model.includes(anchor)) throw new Error(`${file} no longer holds "${anchor}"`);
  user.write("model.ts", model);
  for (const version of versions) {
    const editor = await openEditor(version, user.folder, "model.ts");
    const row: Record<string, string> = { file, TypeScript: version };
    for (const [question, ask] of Object.entries(questions)) {
      // Each round types a new name, so that the compiler starts from a changed file.
      row[question] = await timeOf(async (round) => {
        const type = (line: string): number =>
          typeAt(editor, model.replace(anchor, `${line.replace("NAME", `typed${round}`)}\n${anchor}`));
        if (!(await ask(editor, type, heads)))
          throw new Error(`TypeScript ${version} got the ${question} wrong`);
      });
    }
    rows.push(row);
    await editor.close();
  }
}
user.remove();
console.table(rows);

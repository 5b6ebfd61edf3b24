// Checks a rule against its run-time twin: each expression is both compiled and run.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import * as sw from "shapewise";
import * as fft from "shapewise/fft";
import * as linalg from "shapewise/linalg";
import { expect } from "vitest";
import { compile, IMPORTS, ruleMessage } from "./compile.js";

/** What the compiler and the runtime each make of an expression. One of the two fields is set on each side. */
export interface Verdict {
  expression: string;
  compiled: { type?: string; messages?: string[] };
  ran: { type?: string; messages?: string[] };
}

const imports = `const { ${Object.keys(sw).join(", ")} } = sw;`;

/** Runs each expression. */
export async function run(expressions: readonly string[]) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-"));
  try {
    const file = path.join(folder, "expressions.mjs");
    const thunks = expressions.map((expression) => `() => ${expression}`).join(",\n");
    fs.writeFileSync(file, `export default (sw, linalg, fft) => { ${imports} return [${thunks}]; };`);
    const { default: bind } = await import(file);
    return bind(sw, linalg, fft).map((thunk: () => sw.AnyTensor): Verdict["ran"] => {
      try {
        const { shape, dtype } = thunk();
        return { type: `Tensor<[${shape.join(", ")}], "${dtype}">` };
      } catch (error) {
        if (error instanceof sw.ShapeError || error instanceof sw.DTypeError)
          return { messages: [error.message] };
        throw error;
      }
    });
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Each expression is one line of plain JavaScript that gives a tensor, with the root entry's exports, `linalg` and `fft` in scope. */
export async function judge(expressions: readonly string[]): Promise<Verdict[]> {
  const lines = expressions.map((expression, index) => `const result${index} = ${expression};`);
  const { errors, types } = compile([`${IMPORTS} ${imports}`, ...lines].join("\n"));
  const ran = await run(expressions);
  return expressions.map((expression, index) => {
    const messages = errors
      .filter(({ line }) => line === index + 2)
      .map(({ message }) => ruleMessage(message) ?? message);
    return {
      expression,
      compiled: messages.length > 0 ? { messages } : { type: types[`result${index}`] },
      ran: ran[index],
    };
  });
}

/**
 * Takes expressions with what each must give, at compile time and at run time alike: a type such as
 * `Tensor<[2, 3], "float32">`, or the whole message of its one error.
 */
export async function expectAgreement(cases: Record<string, string>) {
  for (const { expression, compiled, ran } of await judge(Object.keys(cases))) {
    const text = cases[expression];
    const wanted = text.startsWith("Tensor<") ? { type: text } : { messages: [text] };
    expect.soft({ compiled, ran }, expression).toEqual({ compiled: wanted, ran: wanted });
  }
}

// npx tsx scripts/model-lengths.ts
// How long each model of examples/models is, beside its PyTorch twin. Imports, comments and the twin's `build` and
// `run` are left out. So are closing brackets and semicolons, which only end what another token began.
import fs from "node:fs";
import ts from "typescript";

const models = new URL("../examples/models/", import.meta.url);
const twins = new URL("../test/models/twins/", import.meta.url);

const TOKEN = /"[^"]*"|\d[\d_.]*(e-?\d+)?|\w+|=>|[=!]==?|[<>+*/]=|\*\*|\/\/=?|\?[?.]|\.\.\.|\S/g;

function tokensIn(code: string): number {
  const tokens = code.replaceAll(/,(?=\s*[)\]}])/g, "").match(TOKEN) ?? [];
  return tokens.filter((token) => !")]};".includes(token)).length;
}

/** The twins have no types, so what only declares one is not counted. */
function declaresType(node: ts.Node): boolean {
  const isBareField = ts.isPropertyDeclaration(node) && node.initializer === undefined;
  return isBareField || ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node);
}

/** A class, a function, a field or the head of a loop counts as one, as it does in Python. */
function statementsIn(node: ts.Node): number {
  if (declaresType(node)) return 0;
  const isStatement = (ts.isStatement(node) && !ts.isBlock(node)) || ts.isClassElement(node);
  let count = Number(isStatement);
  ts.forEachChild(node, (child) => void (count += statementsIn(child)));
  return count;
}

function measureModel(source: string): { statements: number; tokens: number; untyped: number } {
  const body = source.replaceAll(/^import [^;]*;|^export /gm, "");
  const file = ts.createSourceFile("model.ts", body, ts.ScriptTarget.Latest, true);
  const compilerOptions = { target: ts.ScriptTarget.ESNext, removeComments: true };
  const erased = ts.transpileModule(body, { compilerOptions }).outputText.replace('"use strict";', "");
  return {
    statements: statementsIn(file),
    tokens: tokensIn(ts.createPrinter({ removeComments: true }).printFile(file)),
    untyped: tokensIn(erased),
  };
}

function measureTwin(source: string): { statements: number; tokens: number } {
  const body = source.split("\ndef build(")[0].replaceAll(/^(import|from|""").*|#.*/gm, "");
  // A line inside brackets continues a statement.
  let [statements, depth] = [0, 0];
  for (const line of body.split("\n")) {
    if (depth === 0 && line.trim() !== "") statements++;
    depth += line.split(/[([{]/).length - line.split(/[)\]}]/).length;
  }
  return { statements, tokens: tokensIn(body) };
}

const rows: Record<string, Record<string, number>> = {};
const all: Record<string, number> = {};
for (const file of fs.readdirSync(models).filter((each) => each.endsWith(".ts"))) {
  const name = file.replace(/\.ts$/, "");
  const model = measureModel(fs.readFileSync(new URL(file, models), "utf8"));
  const twin = measureTwin(fs.readFileSync(new URL(`${name}.py`, twins), "utf8"));
  rows[name] = {
    statements: model.statements,
    "twin's statements": twin.statements,
    tokens: model.tokens,
    "without types": model.untyped,
    "twin's tokens": twin.tokens,
  };
  for (const [column, count] of Object.entries(rows[name])) all[column] = (all[column] ?? 0) + count;
}
console.table({ ...rows, all });

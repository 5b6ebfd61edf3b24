// What can be checked without running a fence: its errors, the types in its comments, and that it has no cast.
import ts from "typescript";
import { type Claim, readClaim } from "./claims.js";
import type { Fence, Problem } from "./fences.js";
import { descendants, EXPECT_ERROR } from "./program.js";

/** An expression whose value is to be compared with a comment. */
export interface Watch {
  node: ts.Expression;
  line: number;
  claim: Claim;
}

export interface Inspected {
  fence: Fence;
  file: ts.SourceFile;
  problems: Problem[];
  watches: Watch[];
  /** The statements that are meant not to compile, and so are not run. */
  refused: Set<ts.Node>;
}

const lineAt = (file: ts.SourceFile, position: number) => file.getLineAndCharacterOfPosition(position).line;

function report(example: Inspected, line: number, message: string) {
  example.problems.push({ fence: example.fence, line, message });
}

/** Whether `message` holds the quotation, in which `…` stands for anything left out. */
function isQuoted(quotation: string, message: string) {
  const pieces = quotation.split("…").map((piece) => piece.trim().replaceAll(/[^\w ]/g, "\\$&"));
  return new RegExp(pieces.join(".*"), "s").test(message.replaceAll('\\"', '"'));
}

function checkErrors(example: Inspected, program: ts.Program, nodes: ts.Node[]) {
  const { file } = example;
  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ start = 0, messageText }) => ({
      start,
      line: lineAt(file, start),
      message: ts.flattenDiagnosticMessageText(messageText, " "),
    }),
  );
  const lines = file.text.split("\n");
  const expectedLines = new Set<number>();
  for (const directive of file.text.matchAll(new RegExp(`// *${EXPECT_ERROR}:?(.*)`, "g"))) {
    const line = lineAt(file, directive.index);
    const target = lines.findIndex((text, index) => index > line && !/^\s*(\/\/|$)/.test(text));
    const found = errors.filter((error) => error.line === target);
    const quotation = directive[1].trim();
    expectedLines.add(target);
    if (found.length === 0) report(example, line, "expected an error, but the next line compiles");
    else if (!found.some(({ message }) => isQuoted(quotation, message))) {
      report(example, line, `quotes "${quotation}", but the compiler says: ${found[0].message}`);
    }
    for (const { start } of found) {
      const around = nodes.filter((node) => node.getStart() <= start && start < node.end);
      example.refused.add(around.findLast((node) => ts.isStatement(node) || ts.isPropertyDeclaration(node))!);
    }
  }
  for (const { line, message } of errors) {
    if (!expectedLines.has(line)) report(example, line, `does not compile: ${message}`);
  }
}

function checkCasts(example: Inspected, nodes: ts.Node[]) {
  for (const node of nodes) {
    if (ts.isNonNullExpression(node) || (ts.isAssertionExpression(node) && node.type.getText() !== "const")) {
      report(example, lineAt(example.file, node.getStart()), `has a cast: ${node.getText()}`);
    }
  }
  for (const { 0: directive, index } of example.file.text.matchAll(/@ts-(ignore|nocheck)/g)) {
    report(example, lineAt(example.file, index), `silences the compiler with ${directive}`);
  }
}

/** Each trailing comment, with the largest expression (or the type alias) that ends just before it. */
function commentedNodes(file: ts.SourceFile, nodes: ts.Node[]) {
  const byLine = new Map<number, { subject: ts.Node; comment: string }>();
  for (const node of nodes) {
    if (!ts.isExpression(node) && !ts.isTypeAliasDeclaration(node)) continue;
    const comment = /^[;,]? *\/\/(.*)/.exec(file.text.slice(node.end))?.[1].trim();
    const line = lineAt(file, node.end);
    if (comment === undefined || byLine.has(line)) continue;
    const isLog = ts.isCallExpression(node) && node.expression.getText() === "console.log";
    byLine.set(line, { subject: isLog && node.arguments.length === 1 ? node.arguments[0] : node, comment });
  }
  return byLine;
}

/** Spacing does not matter, and the default dtype may be left out. */
const normalize = (type: string) => type.replaceAll(/\s|;(?=\s*\})/g, "").replaceAll(',"float32">', ">");

function checkComments(example: Inspected, checker: ts.TypeChecker, nodes: ts.Node[]) {
  for (const [line, { subject, comment }] of commentedNodes(example.file, nodes)) {
    let claim = readClaim(comment);
    if (!claim) continue;
    const { parent } = subject;
    const isAlias = ts.isTypeAliasDeclaration(subject);
    const named = isAlias
      ? subject.name
      : ts.isVariableDeclaration(parent) && parent.type
        ? parent.name
        : subject;
    const flags = ts.TypeFormatFlags.NoTruncation | (isAlias ? ts.TypeFormatFlags.InTypeAlias : 0);
    const type = checker.typeToString(checker.getTypeAtLocation(named), undefined, flags);

    // After a tensor, a bare list is its shape.
    const dtype = /^Tensor<.*(, [^,]+)>$/.exec(type)?.[1];
    if (dtype && claim.text.startsWith("[")) claim = { text: `Tensor<${claim.text}${dtype}>` };
    if ((isAlias || !claim.literal) && normalize(type) !== normalize(claim.text)) {
      report(example, line, `states ${claim.text}, but the type is ${type}`);
    } else if (ts.isExpression(subject)) example.watches.push({ node: subject, line, claim });
  }
}

export function inspect(fence: Fence, file: ts.SourceFile, program: ts.Program): Inspected {
  const example: Inspected = {
    fence,
    file,
    problems: [],
    watches: [],
    refused: new Set(),
  };
  const nodes = descendants(file);
  if (!["", "no-run"].includes(fence.flag)) report(example, -1, `unknown flag "${fence.flag}"`);
  checkErrors(example, program, nodes);
  checkCasts(example, nodes);
  checkComments(example, program.getTypeChecker(), nodes);
  return example;
}

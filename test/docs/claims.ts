// Reads what a trailing comment says about the code before it. A remark may follow: `// [1, 2], in order`.
import ts from "typescript";

/** A number as written, which stands for every number that rounds to it. */
export class Rounded {
  constructor(
    readonly value: number,
    readonly tolerance: number,
  ) {}
}

export interface Claim {
  /** The comment, without its remark. */
  text: string;
  /** Set if the text is a literal. */
  literal?: { value: unknown };
}

const WORDS = new Map<string, unknown>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["undefined", undefined],
]);

const NOT_LITERAL = new Error("not a literal");

function evaluate(node: ts.Expression, tolerance: number): unknown {
  const text = node.getText();
  if (ts.isStringLiteral(node)) return node.text;
  if (WORDS.has(text)) return WORDS.get(text);
  if (/^-?\d+n$/.test(text)) return BigInt(text.slice(0, -1));
  if (/^-?(\d+(\.\d+)?(e[+-]?\d+)?|Infinity|NaN)$/.test(text)) {
    return new Rounded(Number(text), /^-?\d+\.\d+$/.test(text) ? tolerance : 0);
  }
  if (ts.isArrayLiteralExpression(node)) return node.elements.map((element) => evaluate(element, tolerance));
  if (!ts.isObjectLiteralExpression(node)) throw NOT_LITERAL;
  return Object.fromEntries(
    node.properties.map((property) => {
      if (!ts.isPropertyAssignment(property)) throw NOT_LITERAL;
      return [property.name.getText().replaceAll('"', ""), evaluate(property.initializer, tolerance)];
    }),
  );
}

/** The one statement of `source`, if it parses cleanly. */
function parseStatement(source: string) {
  const file = ts.createSourceFile("claim.ts", source, ts.ScriptTarget.Latest, true);
  const isClean = file.statements.length === 1 && Reflect.get(file, "parseDiagnostics").length === 0;
  return isClean ? file.statements[0] : undefined;
}

function asLiteral(text: string): Claim | undefined {
  const statement = parseStatement(`export default ${text}`);
  if (!statement || !ts.isExportAssignment(statement)) return undefined;
  const decimals = Math.max(0, ...[...text.matchAll(/\.(\d+)/g)].map(([, digits]) => digits.length));
  try {
    return { text, literal: { value: evaluate(statement.expression, 0.5 * 10 ** -decimals) } };
  } catch (error) {
    if (error === NOT_LITERAL) return undefined;
    throw error;
  }
}

/** How a type opens. Without this, any one-word comment would parse as one. */
const TYPE_OPENING = /^([A-Z]\w*<|AnyTensor\b|(readonly )?\[|\{|(number|string|boolean|bigint)\b)/;

function asType(text: string): Claim | undefined {
  return TYPE_OPENING.test(text) && parseStatement(`type Stated = ${text}`) ? { text } : undefined;
}

/** Gives `undefined` for prose. */
export function readClaim(comment: string): Claim | undefined {
  const ends = [...comment.matchAll(/[,:;.] | \(|$/g)].map(({ index }) => index).reverse();
  for (const end of ends) {
    const text = comment.slice(0, end).trim();
    const claim = asLiteral(text) ?? asType(text);
    if (claim) return claim;
  }
  // A mistyped tensor must fail, not pass for prose.
  return comment.startsWith("Tensor<") ? { text: comment } : undefined;
}

/** Whether a value is what a literal says. A typed array may be written as an array. */
export function matches(actual: unknown, stated: unknown): boolean {
  if (stated instanceof Rounded) {
    if (typeof actual !== "number") return false;
    if (!Number.isFinite(stated.value)) return Object.is(actual, stated.value);
    // An exact figure still allows for the last bit of a float32.
    const slack = Number.isInteger(actual) ? 0 : 2e-7 * Math.abs(stated.value);
    return Math.abs(actual - stated.value) <= stated.tolerance + slack;
  }
  if (typeof stated !== "object" || stated === null) return actual === stated;
  if (typeof actual !== "object" || actual === null) return false;
  if (Array.isArray(stated) !== (Array.isArray(actual) || ArrayBuffer.isView(actual))) return false;
  return (
    Object.keys(actual).length === Object.keys(stated).length &&
    Object.entries(stated).every(([key, part]) => matches(Reflect.get(actual, key), part))
  );
}

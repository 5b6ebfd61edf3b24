// Counts the tensor expressions of a project, and gathers the places where checking stops.
import path from "node:path";
import type TypeScript from "typescript";
import type { Cause } from "./causes.js";
import { GapReader } from "./gaps.js";
import { type Compiler, ownFiles } from "./project.js";
import { Syntax } from "./syntax.js";
import { Tracer } from "./trace.js";

export interface Place extends Omit<Cause, "node"> {
  readonly file: string;
  /** Counted from 1, as `column` is. */
  readonly line: number;
  readonly column: number;
}

/** An expression or a place is `unchecked` unless it is excused, by a comment or by nature. */
export type Standing = "unchecked" | "accepted" | "unknownByNature";

export interface Survey {
  readonly places: Record<Standing, Place[]>;
  readonly expressions: Record<Standing | "checked", number>;
}

const ACCEPTS = /(\/\/|\/\*)\s*shapewise-accept\b/;
const STANDINGS: readonly Standing[] = ["unchecked", "accepted", "unknownByNature"];

function standingOf({ node, kind }: Cause): Standing {
  if (kind === "by-nature") return "unknownByNature";
  const file = node.getSourceFile();
  const [starts, { line }] = [file.getLineStarts(), file.getLineAndCharacterOfPosition(node.getStart())];
  const [above, own] = [line - 1, line].map((each) =>
    file.text.slice(starts[each] ?? starts[0], starts[each + 1]),
  );
  // A comment at the end of the line above is that line's.
  return ACCEPTS.test(own) || ACCEPTS.exec(above.trimStart())?.index === 0 ? "accepted" : "unchecked";
}

function placeOf({ node, ...words }: Cause): Place {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return {
    file: path.relative("", file.fileName).replaceAll(path.sep, "/"),
    line: line + 1,
    column: character + 1,
    ...words,
  };
}

/** The causes of each tensor expression in some files. One that is fully checked has none. */
function traceFiles(
  ts: Compiler,
  program: TypeScript.Program,
  files: readonly TypeScript.SourceFile[],
): (readonly Cause[])[] {
  const checker = program.getTypeChecker();
  const gaps = new GapReader(ts, checker);
  const syntax = new Syntax(ts, checker, gaps);
  const tracer = new Tracer(ts, checker, gaps, syntax);
  const traced: (readonly Cause[])[] = [];

  /** A use of a name, and not its declaration or the name of a member. */
  const isUse = (node: TypeScript.Node): node is TypeScript.Identifier =>
    ts.isIdentifier(node) &&
    (ts.isShorthandPropertyAssignment(node.parent) ||
      !["name", "propertyName", "label"].some((role) => Reflect.get(node.parent, role) === node));

  const counts = (node: TypeScript.Node): node is TypeScript.Expression => {
    if (syntax.isUncheckedCast(node)) return true;
    const isOperation =
      ts.isCallExpression(node) || ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
    if (ts.isNewExpression(node)) return gaps.isSizedModule(syntax.typeOf(node));
    if (!isOperation && !isUse(node)) return false;
    const type = syntax.typeOf(node);
    if (!gaps.isAny(type)) return gaps.isTensor(type);
    // `any` passes for a tensor of any shape without a word.
    const wanted = checker.getContextualType(node);
    return wanted !== undefined && gaps.holdsTensors(wanted);
  };

  const visit = (node: TypeScript.Node): void => {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
    // A call is typed before its arguments, which then have their context; they are traced before it.
    const isCounted = counts(node);
    ts.forEachChild(node, visit);
    if (isCounted) traced.push(tracer.causesOf(node));
  };
  files.forEach(visit);
  return traced;
}

export function survey(ts: Compiler, programs: Iterable<TypeScript.Program>): Survey {
  const expressions = { checked: 0, unchecked: 0, accepted: 0, unknownByNature: 0 };
  const places: Survey["places"] = { unchecked: [], accepted: [], unknownByNature: [] };
  // Several programs may share a file.
  const [seenFiles, seenPlaces] = [new Set<string>(), new Set<string>()];
  for (const program of programs) {
    const files = ownFiles(program).filter(({ fileName }) => !seenFiles.has(fileName));
    for (const { fileName } of files) seenFiles.add(fileName);
    const standings = new Map<Cause, Standing>();
    for (const causes of traceFiles(ts, program, files)) {
      for (const cause of causes) if (!standings.has(cause)) standings.set(cause, standingOf(cause));
      expressions[
        STANDINGS.find((each) => causes.some((cause) => standings.get(cause) === each)) ?? "checked"
      ]++;
    }
    for (const [cause, standing] of standings) {
      const place = placeOf(cause);
      if (!seenPlaces.has(JSON.stringify(place))) places[standing].push(place);
      seenPlaces.add(JSON.stringify(place));
    }
  }
  for (const list of Object.values(places))
    list.sort(
      (one, other) =>
        one.file.localeCompare(other.file, "en") || one.line - other.line || one.column - other.column,
    );
  return { places, expressions };
}

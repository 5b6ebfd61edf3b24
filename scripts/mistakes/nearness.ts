// Whether a compile error is on a mistake's statement or on the next use of what that statement makes.
import ts from "typescript";

function nodeAt(node: ts.Node, position: number): ts.Node {
  const inner = ts.forEachChild(node, (child) =>
    child.pos <= position && position < child.end ? child : undefined,
  );
  return inner ? nodeAt(inner, position) : node;
}

function statementAt(file: ts.SourceFile, position: number): ts.Node {
  return (
    ts.findAncestor(nodeAt(file, position), (node) => ts.isStatement(node) || ts.isClassElement(node)) ?? file
  );
}

function namesIn(node: ts.Node): string[] {
  return ts.isIdentifier(node) ? [node.text] : node.getChildren().flatMap(namesIn);
}

/** The variables or the field that a statement sets, or the function or the class whose result it returns. */
function namesMadeBy(statement: ts.Node): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => namesIn(name));
  if (ts.isExpressionStatement(statement) && ts.isBinaryExpression(statement.expression))
    return namesIn(statement.expression.left);
  const named = ts.findAncestor(
    statement,
    (node) => ts.isFunctionDeclaration(node) || ts.isClassElement(node) || ts.isVariableDeclaration(node),
  );
  const name = named && ts.getNameOfDeclaration(named as ts.Declaration);
  return name ? [name.getText()] : [];
}

/** `position` is where the mistake begins in `source`. Lines and columns count from 1. */
export function isNear(
  source: string,
  position: number,
  errors: readonly (readonly [line: number, column: number])[],
): boolean {
  const file = ts.createSourceFile("model.ts", source, ts.ScriptTarget.Latest, true);
  const mistaken = statementAt(file, position);
  // A layer may be one member of an object.
  const member = ts.findAncestor(
    nodeAt(file, position),
    (node) => ts.isPropertyAssignment(node) && ts.isNewExpression(node.initializer),
  );
  const made = [...namesMadeBy(mistaken), ...(member ? namesIn(member).slice(0, 1) : [])];
  return errors.some(([line, column]) => {
    const blamed = statementAt(file, file.getPositionOfLineAndCharacter(line - 1, column - 1));
    // The body of a loop uses what its head does.
    const user = ts.findAncestor(blamed, ts.isForOfStatement) ?? blamed;
    return blamed === mistaken || namesIn(user).some((name) => made.includes(name));
  });
}

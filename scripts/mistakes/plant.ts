// Every way to plant one shape mistake in a file. None is chosen by hand, or left out for what it does.
import ts from "typescript";

export type Kind = "swapped axes" | "dropped step" | "wrong size" | "wrong axis" | "wrong stride or padding";

export interface Mistake {
  readonly kind: Kind;
  /** What is replaced by `text`. */
  readonly node: ts.Node;
  readonly text: string;
}

const REARRANGES = /^(T|mT|transpose|permute|movedim|flatten|unflatten|unsqueeze|squeeze|slice|narrow|pad)$/;
/** Calls whose numbers are axes, apart from those in a list of sizes. */
const TAKES_AXES =
  /^(transpose|permute|movedim|flatten|unflatten|unsqueeze|squeeze|select|size|narrow|unbind|chunk|split|cat|stack|sum|mean|amax|softmax|topk|scatter|gather|indexAdd|mapAlong|glu|GLU)$/;
/** Calls whose numbers are sizes. Those of a layer's constructor are too. */
const TAKES_SIZES =
  /^(times|plus|minus|exactDiv|floorDiv|ceilDiv|zeros|ones|randn|arange|reshape|view|expand|unflatten|pad|rearrange|repeat|reduce|\w+Pool\dd)$/;
const WINDOW_SETTINGS = /^(stride|padding|outputPadding|dilation|scaleFactor)$/;

function calleeOf(call: ts.CallExpression | ts.NewExpression): string {
  const { expression } = call;
  return (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();
}

/** What the number at `node` is for, if it has to do with shapes. */
function kindOfNumber(node: ts.Node): Kind | undefined {
  let [holder, isListed, option] = [node.parent, false, ""];
  for (; ; holder = holder.parent) {
    if (ts.isArrayLiteralExpression(holder)) isListed = true;
    else if (ts.isPropertyAssignment(holder)) option = holder.name.getText();
    else if (!ts.isObjectLiteralExpression(holder)) break;
  }
  if (WINDOW_SETTINGS.test(option)) return "wrong stride or padding";
  if (!ts.isCallExpression(holder) && !ts.isNewExpression(holder)) return undefined;
  const callee = calleeOf(holder);
  if (TAKES_AXES.test(callee) && !(isListed && TAKES_SIZES.test(callee))) return "wrong axis";
  const isLayer = ts.isNewExpression(holder) && !/dropout|eps|momentum/i.test(option);
  return isLayer || TAKES_SIZES.test(callee) ? "wrong size" : undefined;
}

function wrongNumbers(node: ts.Node): Mistake[] {
  const isWhole = /^-?\d+$/.test(node.getText()) && !ts.isPrefixUnaryExpression(node.parent);
  const kind = isWhole && ts.isExpression(node) && kindOfNumber(node);
  if (!kind) return [];
  const value = Number(node.getText());
  const others = [value + 1, value - 1].filter(
    (other) => kind === "wrong axis" || other >= (value < 0 ? 0 : Math.min(value, 1)),
  );
  return others.map((other) => ({ kind, node, text: `${other}` }));
}

function droppedSteps(node: ts.Node): Mistake[] {
  const access = ts.isCallExpression(node) ? node.expression : node;
  if (!ts.isPropertyAccessExpression(access) || !REARRANGES.test(access.name.text)) return [];
  const isWholeStep = ts.isCallExpression(node) || /T$/.test(access.name.text);
  return isWholeStep ? [{ kind: "dropped step", node, text: access.expression.getText() }] : [];
}

/** Each way to exchange two neighbours that differ. */
function exchanges(items: readonly string[]): string[][] {
  return items
    .slice(1)
    .flatMap((next, at) => (next === items[at] ? [] : [items.toSpliced(at, 2, next, items[at])]));
}

class Planter {
  constructor(private readonly checker: ts.TypeChecker) {}

  private isNumber(type: ts.Type): boolean {
    return (
      !(type.flags & ts.TypeFlags.Any) && this.checker.isTypeAssignableTo(type, this.checker.getNumberType())
    );
  }

  private isSize(type: ts.Type): boolean {
    return this.isNumber(type) && !(type.flags & ts.TypeFlags.Number);
  }

  /** The variables that hold a size at `node`, and then such fields of `this`. */
  private sizesInScope(node: ts.Node): string[] {
    const { checker } = this;
    const start = (
      ts.findAncestor(node, (holder) => ts.isStatement(holder) || ts.isPropertyDeclaration(holder)) ?? node
    ).getStart();
    const variables = checker
      .getSymbolsInScope(node, ts.SymbolFlags.Variable)
      .filter(
        ({ valueDeclaration: declared }) =>
          declared && ts.findAncestor(declared, ts.isFunctionLike) && declared.end <= start,
      );
    const owner = ts.findAncestor(node, ts.isClassDeclaration);
    // The settings of a `ModuleWith` are there from the start.
    const fields = (owner ? checker.getTypeAtLocation(owner).getProperties() : []).filter(
      ({ valueDeclaration: declared }) => !declared || declared.parent !== owner || declared.end <= start,
    );
    const namesOf = (symbols: readonly ts.Symbol[]): string[] =>
      symbols.filter((symbol) => this.isSize(checker.getTypeOfSymbol(symbol))).map(({ name }) => name);
    return [...namesOf(variables), ...namesOf(fields).map((name) => `this.${name}`)];
  }

  /** A size is replaced by the next one in scope. */
  private wrongNames(node: ts.Node): Mistake[] {
    const { parent } = node;
    const isField = ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
    if (!ts.isIdentifier(node) && !isField) return [];
    const isShorthand = ts.isShorthandPropertyAssignment(parent);
    const isArgument =
      isShorthand ||
      ts.isArrayLiteralExpression(parent) ||
      (ts.isPropertyAssignment(parent) && parent.initializer === node) ||
      ((ts.isCallExpression(parent) || ts.isNewExpression(parent)) &&
        parent.expression !== node &&
        !parent.getText().startsWith("Math."));
    if (!isArgument || !this.isSize(this.checker.getTypeAtLocation(node))) return [];
    const [name, names] = [node.getText(), this.sizesInScope(node)];
    const other = names[(names.indexOf(name) + 1) % names.length] ?? name;
    return other === name
      ? []
      : [{ kind: "wrong size", node, text: isShorthand ? `${name}: ${other}` : other }];
  }

  private swaps(node: ts.Node): Mistake[] {
    const as = (text: string): Mistake => ({ kind: "swapped axes", node, text });
    if (ts.isStringLiteral(node) && node.text.includes(" -> ")) {
      const [from, to] = node.text.split(" -> ");
      return exchanges(to.match(/\(.*?\)|\S+/g) ?? []).map((axes) => as(`"${from} -> ${axes.join(" ")}"`));
    }
    const textsOf = (nodes: readonly ts.Node[]): string[] => nodes.map((each) => each.getText());
    const areNumbers = (nodes: readonly ts.Node[]): boolean =>
      nodes.every((each) => this.isNumber(this.checker.getTypeAtLocation(each)));
    if (ts.isArrayLiteralExpression(node) && ts.isCallExpression(node.parent) && areNumbers(node.elements))
      return exchanges(textsOf(node.elements)).map((sizes) => as(`[${sizes.join(", ")}]`));
    if (!ts.isNewExpression(node) || !node.arguments || !areNumbers(node.arguments.slice(0, 2))) return [];
    const given = textsOf(node.arguments);
    return exchanges(given.slice(0, 2)).map((sizes) =>
      as(`new ${node.expression.getText()}(${[...sizes, ...given.slice(2)].join(", ")})`),
    );
  }

  within(node: ts.Node): Mistake[] {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node)) return [];
    const found = [
      ...wrongNumbers(node),
      ...droppedSteps(node),
      ...this.wrongNames(node),
      ...this.swaps(node),
    ];
    ts.forEachChild(node, (child) => void found.push(...this.within(child)));
    return found;
  }
}

export function mistakesIn(file: ts.SourceFile, checker: ts.TypeChecker): Mistake[] {
  return new Planter(checker).within(file);
}

export function sourceWith({ node, text }: Mistake): string {
  const source = node.getSourceFile().text;
  return source.slice(0, node.getStart()) + text + source.slice(node.end);
}

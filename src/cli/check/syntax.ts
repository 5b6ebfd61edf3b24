// Says where values come from in a program's text. It knows nothing of causes.
import type TypeScript from "typescript";
import type { GapReader } from "./gaps.js";
import type { Compiler } from "./project.js";

type Node = TypeScript.Node;
type Expression = TypeScript.Expression;
type Type = TypeScript.Type;

export type Call = TypeScript.CallExpression | TypeScript.NewExpression;

interface CallParts {
  readonly name: string;
  readonly nameNode: Node;
  readonly declaration: TypeScript.SignatureDeclaration | undefined;
  /** The receiver, and the arguments that are or hold tensors. */
  readonly tensors: Expression[];
  /** The other arguments from which the type of the result may be inferred. */
  readonly sizes: Expression[];
}

const ARITHMETIC = new Set("+ - * / % ** << >> >>> | &".split(" "));
const CHOICES = new Set(["??", "||", "&&"]);

export class Syntax {
  private readonly types = new Map<Node, Type>();

  constructor(
    private readonly ts: Compiler,
    private readonly checker: TypeScript.TypeChecker,
    private readonly gaps: GapReader,
  ) {}

  typeOf(node: Node): Type {
    const type = this.types.get(node) ?? this.checker.getTypeAtLocation(node);
    this.types.set(node, type);
    return type;
  }

  /** At its name, a property of an object has the type of its value, which has not yet widened. */
  declaredTypeOf(declaration: Node, name: Node): Type {
    if (!this.ts.isObjectLiteralExpression(declaration.parent)) return this.typeOf(name);
    const property = this.typeOf(declaration.parent)
      .getProperties()
      .find((each) => each.valueDeclaration === declaration);
    return property ? this.checker.getTypeOfSymbol(property) : this.typeOf(name);
  }

  /** A cast from or to a tensor, or of a number to a size. `as const` checks nothing away. */
  isUncheckedCast(node: Node): node is TypeScript.AssertionExpression {
    const { ts, gaps } = this;
    if (!ts.isAssertionExpression(node) || ts.isConstTypeReference(node.type)) return false;
    const [from, to] = [this.typeOf(node.expression), this.typeOf(node)];
    // Of `x as unknown as Y`, only the last counts.
    if (ts.isAssertionExpression(node.parent)) return false;
    const isSize = gaps.isNumber(to) && !gaps.ofSizes(to) && !to.isLiteral() && !to.isUnion();
    return gaps.holdsTensors(from) || gaps.holdsTensors(to) || (isSize && from !== to);
  }

  /** A type parameter other than `this`, which stands for an object of sizes. */
  isConfiguration(type: Type): boolean {
    const isParameter = (type.flags & this.ts.TypeFlags.TypeParameter) !== 0;
    return isParameter && !type.symbol?.valueDeclaration && !this.gaps.isTensor(type) && !this.isList(type);
  }

  declarationOf(name: Node): Node | undefined {
    const { ts, checker } = this;
    const isShorthand = ts.isShorthandPropertyAssignment(name.parent);
    const symbol = isShorthand
      ? checker.getShorthandAssignmentValueSymbol(name.parent)
      : checker.getSymbolAtLocation(name);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return target?.valueDeclaration ?? target?.declarations?.[0];
  }

  /** What a name in a destructuring pattern is taken from. */
  memberOf(element: TypeScript.BindingElement): { holderType: Type; declaration: Node | undefined } {
    const holderType = this.typeOf(element.parent);
    const key =
      this.ts.isObjectBindingPattern(element.parent) && (element.propertyName ?? element.name).getText();
    return { holderType, declaration: key ? holderType.getProperty(key)?.valueDeclaration : undefined };
  }

  /** The type that is written for a variable, a member or the result of a function. */
  annotationOf(declaration: Node): TypeScript.TypeNode | undefined {
    const { ts } = this;
    const written = this.childOf(declaration, "type", ts.isTypeNode);
    return (
      written ??
      (ts.isFunctionLike(declaration) ? ts.getJSDocReturnType(declaration) : ts.getJSDocType(declaration))
    );
  }

  /** The expressions from which the type of a declaration with no annotation is inferred. */
  valuesOf(declaration: Node): Expression[] {
    const { ts } = this;
    if (ts.isFunctionLike(declaration)) return this.resultsOf(declaration);
    if (ts.isShorthandPropertyAssignment(declaration)) return [declaration.name];
    if (ts.isSpreadAssignment(declaration) || ts.isExportAssignment(declaration))
      return [declaration.expression];
    if (ts.isBinaryExpression(declaration)) return [declaration.right];
    if (ts.hasOnlyExpressionInitializer(declaration) && declaration.initializer)
      return [declaration.initializer];
    if (ts.isPropertyDeclaration(declaration)) return this.assignedInConstructor(declaration);
    if (ts.isVariableDeclaration(declaration)) {
      const loop = declaration.parent.parent;
      return ts.isForOfStatement(loop) ? [loop.expression] : [];
    }
    const call = declaration.parent.parent;
    if (!ts.isParameter(declaration) || !ts.isCallExpression(call)) return [];
    // A callback's parameter comes from the call that it is given to.
    return this.partsOf(call).tensors.filter((each) => each !== declaration.parent);
  }

  /** A rate or a tolerance is no size. */
  holdsAFraction(declaration: Node): boolean {
    return this.valuesOf(declaration).some((value) => {
      const type = this.typeOf(value);
      return type.isNumberLiteral() && !Number.isInteger(type.value);
    });
  }

  /** An array of known numbers whose type is `number[]`, or arrays of them. */
  hasLostItsSizes(array: TypeScript.ArrayLiteralExpression): boolean {
    const isKnown = (each: Expression): boolean =>
      this.ts.isArrayLiteralExpression(each)
        ? each.elements.every(isKnown)
        : this.gaps.isNumber(this.typeOf(each)) && !this.gaps.ofSizes(this.typeOf(each));
    return array.elements.length > 0 && isKnown(array) && this.checker.isArrayType(this.typeOf(array));
  }

  /** The outermost operator of a calculation on numbers, and the operands of all of it. */
  arithmeticIn(node: Expression): { operator: string; operands: Expression[] } | undefined {
    const { ts } = this;
    const leaves = (operands: readonly Expression[]): Expression[] =>
      operands.flatMap((each) => this.arithmeticIn(each)?.operands ?? each);
    if (ts.isParenthesizedExpression(node)) return this.arithmeticIn(node.expression);
    if (!this.gaps.isNumber(this.typeOf(node))) return undefined;
    if (ts.isBinaryExpression(node) && ARITHMETIC.has(node.operatorToken.getText()))
      return { operator: node.operatorToken.getText(), operands: leaves([node.left, node.right]) };
    if (ts.isPrefixUnaryExpression(node) && !ts.isNumericLiteral(node.operand))
      return { operator: node.getText()[0], operands: leaves([node.operand]) };
    if (ts.isCallExpression(node) && /^Math\.(?!random)\w+$/.test(node.expression.getText()))
      return { operator: node.expression.getText(), operands: leaves(node.arguments) };
    return undefined;
  }

  /** The parts that give their types to an expression that only chooses, wraps or unwraps them. */
  sourcesOf(node: Expression): readonly Expression[] {
    const { ts } = this;
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (ts.isBinaryExpression(node))
      return CHOICES.has(node.operatorToken.getText()) ? [node.left, node.right] : [node.right];
    if (ts.isArrayLiteralExpression(node)) return node.elements;
    if (ts.isTemplateExpression(node)) return node.templateSpans.map((span) => span.expression);
    if (ts.isFunctionLike(node)) return this.resultsOf(node);
    const inner = this.childOf(node, "expression", ts.isExpression);
    return inner ? [inner] : [];
  }

  partsOf(call: Call): CallParts {
    const { ts, gaps } = this;
    const callee = call.expression;
    const nameNode = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
    const signature = this.checker.getResolvedSignature(call)?.declaration;
    const declaration = signature && !ts.isJSDocSignature(signature) ? signature : undefined;
    const given = [...(call.arguments ?? [])];
    const isTensor = (each: Expression): boolean => {
      const type = this.typeOf(each);
      const held = type.getCallSignatures()[0]?.getReturnType() ?? type;
      return gaps.holdsTensors(held) || gaps.isSizedModule(held) || gaps.isAny(held);
    };
    const receivers = ts.isPropertyAccessExpression(callee) ? [callee.expression] : [callee];
    const name = nameNode.getText();
    // The numbers given to `tensor`, or made by a callback, are elements.
    const holdsElements = (each: Expression, position: number): boolean =>
      ts.isFunctionLike(each) || (name === "tensor" && position === 0 && !this.isWrittenOut(each));
    return {
      name,
      nameNode,
      declaration,
      tensors: [
        ...receivers.filter((each) => each !== callee || gaps.isAny(this.typeOf(each))),
        ...given,
      ].filter(isTensor),
      sizes: given.filter(
        (each, position) =>
          !isTensor(each) && !holdsElements(each, position) && this.infersFrom(declaration, position),
      ),
    };
  }

  /** Whether the declared result of a call has its gap whatever the arguments are, as that of `Number(text)` does. */
  isAlwaysUnknown(call: Call): boolean {
    const declaration = this.partsOf(call).declaration;
    const declared = declaration && this.checker.getSignatureFromDeclaration(declaration)?.getReturnType();
    return (
      !this.gaps.holdsTensors(this.typeOf(call)) ||
      (declared !== undefined && this.gaps.within(declared) !== undefined)
    );
  }

  /** The child that has a role, in whichever kinds of node have it. */
  childOf<Child extends Node>(
    node: Node,
    role: string,
    fits: (child: Node) => child is Child,
  ): Child | undefined {
    const child: Node | undefined = Reflect.get(node, role);
    return child && fits(child) ? child : undefined;
  }

  private isList(type: Type): boolean {
    return this.checker.isArrayLikeType(this.checker.getBaseConstraintOfType(type) ?? type);
  }

  /** A name for an array that is written in the program. */
  private isWrittenOut(node: Expression): boolean {
    const declaration = this.ts.isIdentifier(node) ? this.declarationOf(node) : undefined;
    const [value] = declaration && !this.annotationOf(declaration) ? this.valuesOf(declaration) : [];
    return value !== undefined && this.ts.isArrayLiteralExpression(value) && this.hasLostItsSizes(value);
  }

  /** Whether a parameter's type names a type parameter that cannot be a tensor. One that can is for a scalar. */
  private infersFrom(declaration: TypeScript.SignatureDeclaration | undefined, position: number): boolean {
    const { ts, gaps } = this;
    const parameter = declaration?.parameters
      .filter(({ name }) => name.getText() !== "this")
      .slice(0, position + 1)
      .at(-1);
    const named: Type[] = [];
    const collect = (node: Node): void => {
      const type =
        ts.isTypeReferenceNode(node) && !node.typeArguments && this.checker.getTypeFromTypeNode(node);
      if (type && type.flags & ts.TypeFlags.TypeParameter) named.push(type);
      ts.forEachChild(node, collect);
    };
    const annotation = parameter && this.annotationOf(parameter);
    if (annotation) collect(annotation);
    return named.some((type) => type.getConstraint() && !gaps.isTensor(type.getConstraint() ?? type));
  }

  private resultsOf(declaration: TypeScript.SignatureDeclaration): Expression[] {
    const { ts } = this;
    const body = "body" in declaration ? declaration.body : undefined;
    if (body === undefined || !ts.isBlock(body)) return body ? [body] : [];
    return this.inFunction(body).flatMap((node) =>
      (ts.isReturnStatement(node) || ts.isYieldExpression(node)) && node.expression ? node.expression : [],
    );
  }

  private assignedInConstructor(field: TypeScript.PropertyDeclaration): Expression[] {
    const { ts } = this;
    const bodies = field.parent.members.flatMap(
      (member) => (ts.isConstructorDeclaration(member) && member.body) || [],
    );
    return bodies
      .flatMap((body) => this.inFunction(body))
      .filter(ts.isBinaryExpression)
      .filter(
        ({ left, operatorToken }) =>
          operatorToken.getText() === "=" && left.getText() === `this.${field.name.getText()}`,
      )
      .map(({ right }) => right);
  }

  /** Every node of a body, but for those of the functions inside it. */
  private inFunction(body: Node, found: Node[] = []): Node[] {
    this.ts.forEachChild(body, (child) => {
      found.push(child);
      if (!this.ts.isFunctionLike(child)) this.inFunction(child, found);
    });
    return found;
  }
}

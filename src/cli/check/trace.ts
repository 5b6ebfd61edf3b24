// Follows an unknown size back through expressions and declarations, to where it first entered.
import type TypeScript from "typescript";
import { arithmetic, byNature, cast, type Cause, entering, widened } from "./causes.js";
import type { Gap, GapReader } from "./gaps.js";
import type { Compiler } from "./project.js";
import type { Call, Syntax } from "./syntax.js";

type Node = TypeScript.Node;
type Expression = TypeScript.Expression;
type Causes = readonly Cause[];

function merged(lists: readonly Causes[]): Causes {
  const filled = lists.filter((list) => list.length > 0);
  return filled.length < 2 ? (filled[0] ?? []) : [...new Set(filled.flat())];
}

/** Options that are numbers, and never decide a size. */
const SETTINGS = /^(dropout|eps|layerNormEps|momentum|paddingIdx)$/;

export class Tracer {
  /** Each cause, by the place where it is reported. */
  private readonly found = new Map<Node, Cause>();
  private readonly traced = new Map<Node, Causes>();

  constructor(
    private readonly ts: Compiler,
    private readonly checker: TypeScript.TypeChecker,
    private readonly gaps: GapReader,
    private readonly syntax: Syntax,
  ) {}

  /** Why the sizes in an expression are not all known. A tensor with a gap has at least one cause. */
  causesOf(node: Expression): Causes {
    return this.once(node, () => {
      const { gaps, syntax } = this;
      const type = syntax.typeOf(node);
      if (syntax.isUncheckedCast(node)) return this.note(cast(node.type));
      const isLeaf = gaps.isTensor(type) || gaps.isNumber(type) || gaps.isAny(type);
      const gap = isLeaf ? gaps.within(type) : undefined;
      if (isLeaf && gap === undefined) return [];
      const causes = this.upstreamOf(node);
      return causes.length > 0 || gap === undefined || gaps.isNumber(type)
        ? causes
        : this.note(entering(node, gap));
    });
  }

  private once(node: Node, find: () => Causes): Causes {
    const known = this.traced.get(node);
    if (known) return known;
    // This is what a recursive function finds of itself.
    this.traced.set(node, []);
    const causes = find();
    this.traced.set(node, causes);
    return causes;
  }

  private note(cause: Cause): Causes {
    const first = this.found.get(cause.node) ?? cause;
    this.found.set(cause.node, first);
    return [first];
  }

  private ofAll(nodes: readonly Expression[]): Causes {
    return merged(nodes.map((node) => this.causesOf(node)));
  }

  private upstreamOf(node: Expression): Causes {
    const { ts, syntax } = this;
    const operation = syntax.arithmeticIn(node);
    if (operation) {
      const causes = this.ofAll(operation.operands);
      const isNatural = causes.length > 0 && causes.every(({ kind }) => kind === "by-nature");
      return isNatural ? causes : merged([causes, this.note(arithmetic(node, operation.operator))]);
    }
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return this.ofCall(node);
    if (ts.isIdentifier(node)) return this.ofDeclaration(syntax.declarationOf(node), node);
    if (ts.isPropertyAccessExpression(node))
      return this.ofMember(node, node.expression, syntax.declarationOf(node.name));
    if (ts.isObjectLiteralExpression(node))
      return merged(node.properties.map((each) => this.ofDeclaration(each, node)));
    if (ts.isArrayLiteralExpression(node) && syntax.hasLostItsSizes(node))
      return this.note(widened(node, "an array"));
    return this.ofAll(syntax.sourcesOf(node));
  }

  /** `declaration` is that of a member of `holder`. */
  private ofMember(use: Node, holder: Expression, declaration: Node | undefined): Causes {
    const { gaps, syntax } = this;
    const [type, holderType] = [syntax.typeOf(use), syntax.typeOf(holder)];
    if (gaps.isNumber(type) && syntax.isConfiguration(holderType))
      return this.note(entering(use, "configuration"));
    const own = this.ofDeclaration(declaration, use);
    if (own.length > 0) return own;
    // The member is generic or built in, so the gap is the holder's.
    const causes = this.causesOf(holder);
    if (causes.length > 0 || !gaps.isNumber(type)) return causes;
    const isCount = gaps.isTensor(holderType) && use.getText().endsWith("numel");
    return this.note(isCount ? arithmetic(use, "numel") : byNature(use, "is known only at run time"));
  }

  private ofDeclaration(declaration: Node | undefined, use: Node): Causes {
    if (declaration === undefined) return [];
    if (declaration.getSourceFile().isDeclarationFile) {
      const gap = this.ts.isIdentifier(use) && this.gaps.within(this.syntax.typeOf(use));
      return gap ? this.ofAnnotation(use, gap) : [];
    }
    return this.once(declaration, () => this.ofOwnDeclaration(declaration));
  }

  private ofOwnDeclaration(declaration: Node): Causes {
    const { ts, gaps, syntax } = this;
    if (ts.isObjectLiteralElement(declaration) && SETTINGS.test(declaration.name?.getText() ?? "")) return [];
    const annotation = syntax.annotationOf(declaration);
    if (annotation) return this.ofTypeNode(annotation);
    if (ts.isBindingElement(declaration)) return this.ofBinding(declaration);
    const causes = this.ofAll(syntax.valuesOf(declaration));
    const name = syntax.childOf(declaration, "name", ts.isPropertyName);
    if (causes.length > 0 || name === undefined) return causes;
    const type = syntax.declaredTypeOf(declaration, name);
    if (gaps.isAny(type)) return this.note(entering(name, "any"));
    if (!gaps.isNumber(type) || !gaps.ofSizes(type) || syntax.holdsAFraction(declaration)) return [];
    if (ts.isParameter(declaration) && !declaration.initializer)
      return this.note(byNature(name, "is known only at run time"));
    const inObject = ts.isObjectLiteralExpression(declaration.parent);
    return this.note(
      widened(name, inObject ? "an object" : ts.isParameter(declaration) ? "a parameter" : "a variable"),
    );
  }

  private ofBinding(element: TypeScript.BindingElement): Causes {
    const { gaps, syntax } = this;
    const { holderType, declaration } = syntax.memberOf(element);
    if (gaps.isNumber(syntax.typeOf(element.name)) && syntax.isConfiguration(holderType))
      return this.note(entering(element.name, "configuration"));
    const own = declaration?.getSourceFile().isDeclarationFile
      ? []
      : this.ofDeclaration(declaration, element);
    return own.length > 0 ? own : this.ofDeclaration(element.parent.parent, element);
  }

  private ofTypeNode(node: TypeScript.TypeNode): Causes {
    // A guard may narrow `unknown` to a tensor.
    const isUnknown = node.kind === this.ts.SyntaxKind.UnknownKeyword;
    return this.ofAnnotation(
      node,
      isUnknown ? "rank" : this.gaps.within(this.checker.getTypeFromTypeNode(node)),
    );
  }

  private ofAnnotation(annotation: Node, gap: Gap | undefined): Causes {
    if (gap === undefined) return [];
    const isOpen = gap === "size" || gap === "rank";
    return this.note(isOpen ? byNature(annotation, `leaves a ${gap} open`) : entering(annotation, gap));
  }

  private ofCall(call: Call): Causes {
    const { gaps, syntax } = this;
    const { name, nameNode, declaration, tensors, sizes } = syntax.partsOf(call);
    const inherited = this.ofAll(tensors);
    const type = syntax.typeOf(call);
    // The arguments of a call that does not compile have no context, and would seem to have widened.
    if (inherited.length === 0 && gaps.isTensor(type) && gaps.ofTensor(type) === "any")
      return this.note(entering(nameNode, "any"));
    // After a tensor with a gap, a number may be an index or a setting. Only a shape is surely of sizes.
    const given = this.ofAll(inherited.length > 0 ? sizes.filter(this.ts.isArrayLiteralExpression) : sizes);
    const written = (call.typeArguments ?? []).map((each) => this.ofTypeNode(each));
    const isOwn = declaration !== undefined && !declaration.getSourceFile().isDeclarationFile;
    const causes = merged([inherited, given, ...written, isOwn ? this.ofDeclaration(declaration, call) : []]);
    const gap = causes.length > 0 || gaps.isSizedModule(type) ? undefined : gaps.within(type);
    if (gap === undefined) return causes;
    if (gap !== "any" && gap !== "configuration" && syntax.isAlwaysUnknown(call))
      return this.note(byNature(nameNode, "gives what is known only at run time"));
    return this.note(entering(nameNode, gap, name));
  }
}

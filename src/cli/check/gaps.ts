// Reads from a type what the compiler does not know of a shape.
import type TypeScript from "typescript";
import type { Compiler } from "./project.js";

type Type = TypeScript.Type;

/** `"configuration"` is a size such as `C["width"]`, to which any number can be assigned. */
export type Gap = "size" | "rank" | "any" | "configuration";

/** How far into results, lists and records a tensor is looked for. */
const DEEPEST = 3;

function firstGap(types: readonly Type[], gapOf: (type: Type) => Gap | undefined): Gap | undefined {
  return types.map(gapOf).find((gap) => gap !== undefined);
}

export class GapReader {
  private readonly shapes = new Map<Type, Type | undefined>();

  constructor(
    private readonly ts: Compiler,
    private readonly checker: TypeScript.TypeChecker,
  ) {}

  isAny(type: Type): boolean {
    return (type.flags & this.ts.TypeFlags.Any) !== 0;
  }

  /** Whether it is a tensor, or a union with one among its members. */
  isTensor(type: Type): boolean {
    return type.isUnion()
      ? type.types.some((member) => this.isTensor(member))
      : this.shapeOf(type) !== undefined;
  }

  isNumber(type: Type): boolean {
    const known = this.checker.getNonNullableType(type);
    return !this.isAny(known) && this.checker.isTypeAssignableTo(known, this.checker.getNumberType());
  }

  /** A layer or a model whose type has sizes. */
  isSizedModule(type: Type): boolean {
    return this.argumentsOf(type).length > 0 && type.getProperty("loadStateDict") !== undefined;
  }

  ofTensor(type: Type): Gap | undefined {
    if (type.isUnion()) return firstGap(type.types, (member) => this.ofTensor(member));
    // After `hasShape`, one member says all that is known.
    if (type.isIntersection() && type.types.some((member) => this.isTensor(member) && !this.ofTensor(member)))
      return undefined;
    const shape = this.shapeOf(type);
    return shape && this.ofSizes(shape);
  }

  /** For a size, or a list of them. */
  ofSizes(type: Type): Gap | undefined {
    const { checker, ts } = this;
    if (this.isAny(type)) return "any";
    if (type.flags & ts.TypeFlags.Number) return "size";
    if (checker.isArrayType(type)) return "rank";
    if (this.isIndexed(type) && type.indexType.isStringLiteral()) return "configuration";
    if (type.isUnion()) return firstGap(type.types, (member) => this.ofSizes(member));
    if (this.isTuple(type)) {
      const hasRest = type.target.elementFlags.some((flags) => flags & ts.ElementFlags.Rest);
      return hasRest ? "rank" : firstGap(this.argumentsOf(type), (size) => this.ofSizes(size));
    }
    const operands = type.aliasTypeArguments ?? [];
    return operands.some((operand) => this.ofSizes(operand) === "configuration")
      ? "configuration"
      : undefined;
  }

  /** For a size, a shape, a tensor, a layer, or something that holds them. */
  within(type: Type, depth = 0): Gap | undefined {
    if (this.isTensor(type)) return this.ofTensor(type);
    if (this.isSizedModule(type)) return firstGap(this.argumentsOf(type), (size) => this.ofSizes(size));
    const members = this.membersOf(type);
    if (members) return firstGap(members, (member) => this.within(member, depth));
    if (!this.isObject(type)) return this.ofSizes(type);
    return firstGap(this.partsOf(type, depth), (part) => this.within(part, depth + 1));
  }

  /** Whether it is a tensor, or a result, a list or a record with one in it. */
  holdsTensors(type: Type, depth = 0): boolean {
    if (this.isTensor(type)) return true;
    const members = this.membersOf(type);
    if (members) return members.some((member) => this.holdsTensors(member, depth));
    return (
      this.isObject(type) && this.partsOf(type, depth).some((part) => this.holdsTensors(part, depth + 1))
    );
  }

  /** The type arguments of an array or a promise, or the members of a record. A class or a namespace is not opened. */
  private partsOf(type: Type, depth: number): readonly Type[] {
    const { checker, ts } = this;
    if (depth === DEEPEST || type.getCallSignatures().length > 0) return [];
    const held = this.argumentsOf(type);
    if (
      held.length > 0 &&
      !type.symbol?.declarations?.some((each) => !each.getSourceFile().isDeclarationFile)
    )
      return held;
    if (
      type.symbol &&
      type.symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.ValueModule | ts.SymbolFlags.Variable)
    )
      return held;
    return [
      ...type.getProperties().map((property) => checker.getTypeOfSymbol(property)),
      ...checker.getIndexInfosOfType(type).map((index) => index.type),
    ];
  }

  private isIndexed(type: Type): type is TypeScript.IndexedAccessType {
    return (type.flags & this.ts.TypeFlags.IndexedAccess) !== 0;
  }

  private isObject(type: Type): type is TypeScript.ObjectType {
    return (type.flags & this.ts.TypeFlags.Object) !== 0;
  }

  private isReference(type: Type): type is TypeScript.TypeReference {
    return this.isObject(type) && (type.objectFlags & this.ts.ObjectFlags.Reference) !== 0;
  }

  private isTuple(type: Type): type is TypeScript.TupleTypeReference {
    return this.checker.isTupleType(type);
  }

  /** The members of a union, or of an intersection other than a named size. */
  private membersOf(type: Type): readonly Type[] | undefined {
    return type.isUnionOrIntersection() && (type.isUnion() || !this.isNumber(type)) ? type.types : undefined;
  }

  private argumentsOf(type: Type): readonly Type[] {
    // The last argument of a class may be `this`.
    return this.isReference(type)
      ? this.checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0)
      : [];
  }

  private shapeOf(type: Type): Type | undefined {
    if (!this.shapes.has(type)) this.shapes.set(type, this.readShape(type));
    return this.shapes.get(type);
  }

  /** A tensor is known by its `ShapeTag`, which holds the shape as it was written. */
  private readShape(type: Type): Type | undefined {
    const { checker, ts } = this;
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection | ts.TypeFlags.TypeVariable)))
      return undefined;
    const tagOf = (holder: Type): TypeScript.Symbol | undefined =>
      holder.getApparentProperties().find(({ escapedName }) => `${escapedName}`.startsWith("__@tensorShape"));
    // Listing the members of each instance would be slow.
    if (this.isReference(type) && !tagOf(type.target)) return undefined;
    if (this.isReference(type) && type.symbol.name === "Tensor") return this.argumentsOf(type)[0];
    const tag = tagOf(type);
    return tag && this.argumentsOf(checker.getTypeOfSymbol(tag))[0];
  }
}

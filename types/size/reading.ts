// Between sizes and the trees that the algebra works on. Reading a size names its symbols in the order that they come.
import type { Branch } from "./algebra/tree.js";
import type { Equation, Formula } from "./formula.js";
import type { Operate } from "./operators.js";
import type { Gated, Identical, IsSettled, TestedBy, Wrap } from "./probe.js";
import type { BoxSize, Symbolic } from "./size.js";

/** The last arm makes the match succeed. For a plain symbol, no operator is inferred. */
type GenericOperands<Tested> = Tested extends Wrap<Formula<infer Left, infer Op, infer Right>> | Wrap<any>
  ? BoxOperands<Left, Op, Right>
  : never;

type BoxOperands<Left, Op, Right> = Op extends string
  ? Branch<BoxSize<Left, Op>, Op, BoxSize<Right, Op>>
  : false;

/** A formula as a `Branch` of two boxed sizes, and `false` for any other size. */
export type Operands<Boxed> =
  Boxed extends Symbolic<infer Value>
    ? IsSettled<Value, Boxed> extends true
      ? Value extends { readonly "~formula": Equation<infer Left, infer Op, infer Right> }
        ? BoxOperands<Left, Op, Right>
        : false
      : GenericOperands<TestedBy<Gated<Value, Boxed>>>
    : false;

/** A tree, and the boxed symbols that its names "#0", "#1", … stand for. */
export type Reading<Tree, Symbols> = {
  readonly tree: Tree;
  readonly symbols: Symbols;
};

type ReadSymbol<
  Boxed,
  Known extends unknown[],
  Unseen = Known,
  Passed extends unknown[] = [],
> = Unseen extends [infer First, ...infer Rest]
  ? Identical<First, Boxed, Boxed> extends true
    ? Reading<`#${Passed["length"]}`, Known>
    : ReadSymbol<Boxed, Known, Rest, [...Passed, unknown]>
  : Reading<`#${Known["length"]}`, [...Known, Boxed]>;

type ReadSize<Boxed, Known extends unknown[]> = Boxed extends number
  ? Reading<Boxed, Known>
  : Operands<Boxed> extends false
    ? ReadSymbol<Boxed, Known>
    : Read<Operands<Boxed>, Known>;

/** Reads a `Branch` of two boxed sizes. */
export type Read<Sizes, Known extends unknown[] = []> =
  Sizes extends Branch<infer Left, infer Op, infer Right>
    ? ReadSize<Left, Known> extends Reading<infer LeftTree, infer SoFar extends unknown[]>
      ? ReadSize<Right, SoFar> extends Reading<infer RightTree, infer Symbols>
        ? Reading<Branch<LeftTree, Op, RightTree>, Symbols>
        : never
      : never
    : never;

export type SymbolNamed<Name, Symbols> = Name extends `#${infer Index}`
  ? Symbols[Index & keyof Symbols]
  : never;

/** `UnboxSize` with no test that a symbol is a number: the compiler also tries a formula with no constraints. */
export type Plain<Boxed> = Boxed extends number ? Boxed : Boxed["symbol" & keyof Boxed];

/** A tree as a plain size again. */
export type Unread<Tree, Symbols> = Tree extends number
  ? Tree
  : Tree extends Branch<infer Left, infer Op, infer Right>
    ? Operate<Unread<Left, Symbols>, Op, Unread<Right, Symbols>>
    : Plain<SymbolNamed<Tree, Symbols>>;

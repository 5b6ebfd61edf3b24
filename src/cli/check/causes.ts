// The reasons why checking stops, in words.
import type TypeScript from "typescript";
import { showText } from "../../core/quote.js";
import type { Gap } from "./gaps.js";

export interface Cause {
  readonly node: TypeScript.Node;
  /** `"by-nature"` is a size that no type could know, or that an annotation leaves open. */
  readonly kind:
    | "by-nature"
    | "arithmetic"
    | "widened"
    | "configuration"
    | "cast"
    | "any"
    | "unknown-size"
    | "unknown-rank";
  readonly cause: string;
  readonly mend: string;
}

type Node = TypeScript.Node;

/** Source text as it goes into one line of a report. */
function shown(node: Node): string {
  return showText(node.getText().replace(/\s+/g, " "));
}

const NAME_IT = 'Name the size with dim("name", n) or assertShape';

const SIZE_FUNCTIONS: Record<string, string> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "exactDiv or floorDiv",
  "Math.floor": "floorDiv",
  "Math.trunc": "floorDiv",
  "Math.ceil": "ceilDiv",
  "Math.min": "minSize",
  numel: "times on the sizes, or -1 in a reshape",
};

const KNOWN_LENGTH = "An array does not know its length. Pass a tuple, or loop with mapAlong";
const EQUAL_PARTS = "For equal parts, use unflatten and unbind";

const MENDS: Record<string, string> = {
  cat: KNOWN_LENGTH,
  stack: `${KNOWN_LENGTH}. On a generic shape, count the axis from the end`,
  arange: "Use whole numbers, or linspace",
  squeeze: "Name the axis, as in squeeze(0)",
  split: EQUAL_PARTS,
  chunk: EQUAL_PARTS,
  slice: "Use narrow, whose length is exact",
  forward: "Give the layer's forward a signature that is generic over its sizes, or a shapeRule",
};

/** The results of these depend on values, not on shapes. */
const DEPENDS_ON_DATA = new Set(
  "nonzero maskedSelect unique bincount repeatInterleave assertShape tensor toTensor transform tensorFromJSON fromImageData loadNpy loadNpz loadSafetensors".split(
    " ",
  ),
);

export function byNature(node: Node, why: string): Cause {
  return { node, kind: "by-nature", cause: `${shown(node)} ${why}`, mend: NAME_IT };
}

export function arithmetic(node: Node, operator: string): Cause {
  const name = Object.hasOwn(SIZE_FUNCTIONS, operator) && SIZE_FUNCTIONS[operator];
  return {
    node,
    kind: "arithmetic",
    cause: `arithmetic on sizes gives number, in ${shown(node)}`,
    mend: name
      ? `For ${operator}, use ${name}`
      : `Use plus, minus, times, exactDiv or floorDiv. Or name the result with dim("name", n)`,
  };
}

export function widened(node: Node, holder: "an object" | "an array" | "a variable" | "a parameter"): Cause {
  const mends = {
    "an object": "Make the object with dims({ … }), or keep the size in a const",
    "an array": "Write the array in the call, or add as const",
    "a variable": 'Make it const or readonly, or name its value with dim("name", n)',
    "a parameter": "Give the parameter a type parameter, such as N extends number",
  };
  return {
    node,
    kind: "widened",
    cause: `${shown(node)} widens to number in ${holder}`,
    mend: mends[holder],
  };
}

export function cast(node: Node): Cause {
  return {
    node,
    kind: "cast",
    cause: `nothing checks the cast to ${shown(node)}`,
    mend: "Remove it, or use assertShape or dim, which check at run time",
  };
}

/** For a place whose own type has a gap, which nothing before it explains. `name` is that of an operation. */
export function entering(node: Node, gap: Gap, name = ""): Cause {
  if (gap === "configuration") {
    return {
      node,
      kind: "configuration",
      cause: `${shown(node)} takes a size from a configuration type, and any number fits that`,
      mend: "Make the configuration with dims({ … }), or give the size a type parameter of its own",
    };
  }
  if (gap === "any") {
    return {
      node,
      kind: "any",
      cause: `any enters at ${shown(node)}, and fits every shape`,
      mend: "Mend its compile error, if it has one. Otherwise type it as AnyTensor, and use assertShape",
    };
  }
  if (DEPENDS_ON_DATA.has(name)) return byNature(node, "gives sizes that depend on the data");
  const general =
    gap === "rank" ? "On a generic shape, count axes from the end. Or use assertShape" : NAME_IT;
  return {
    node,
    kind: `unknown-${gap}`,
    cause: `${shown(node)} gives an unknown ${gap}`,
    mend: Object.hasOwn(MENDS, name) ? MENDS[name] : general,
  };
}

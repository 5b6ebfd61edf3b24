// A batch of matrix products, whose operands are given as code. Convolutions are such products too, of matrices that
// are never written out.
import type { Operand } from "../../kernels.js";
import { declareFormula, GPU_BINARY } from "../formulas.js";
import { type Code, queueGroups, type Shader, wordType } from "../shader.js";
import { binary } from "./elementwise.js";
import { queueTeams, teamSizeFor } from "./lines.js";
import { sumOfParts } from "./reduce.js";

/** One side of a product. Its lines are the rows of the left side, or the columns of the right. */
export interface Factor {
  /** Whether a line's elements are closer in memory than the lines are. */
  readonly isAlongDepth: boolean;
  /** The body of a function that gives element `at` of a `line` of a `batch`. */
  element(shader: Shader): Code;
}

export interface Product {
  readonly rows: number;
  readonly columns: number;
  readonly depth: number;
  readonly left: Factor;
  readonly right: Factor;
  /** One for each column. */
  readonly bias?: Operand | undefined;
}

/** A workgroup of 16 by 16 threads computes a tile of 64 by 64 results, from slabs that are 16 deep. */
const [TILE, SLAB] = [64, 16];
/** A slab has 16 vectors at each depth. One more puts those of one line in different banks of memory. */
const SLAB_PITCH = 17;
/** With fewer rows or columns than this, most of a tile would be empty. */
const FEWEST_TILED = 8;
/** A product is cut along its depth until it has about this many workgroups, and parts no deeper than this. */
const [BUSY_GROUPS, DEEPEST_PART] = [64, 4096];

/** What the two kernels share. Their code sees the product's sizes, and the part of the depth from `first` to `end`. */
interface Frame {
  readonly left: Code;
  readonly right: Code;
  /** Statements that find the part and the batch for a `matrix` of the output. */
  readonly opening: Code;
  readonly save: (row: Code, column: Code, value: Code) => Code;
}

function frameOf(shader: Shader, out: Operand, product: Product, parts: number): Frame {
  const { rows, columns, depth, bias } = product;
  const [left, right] = [product.left, product.right].map((factor) =>
    shader.declare(
      "factor",
      (name) =>
        `fn ${name}(batch: i32, line: i32, at: i32) -> ${wordType(out.storage.dtype)} { ${factor.element(shader)} }`,
    ),
  );
  const batches = shader.int(out.layout.numel / (parts * rows * columns));
  const partDepth = shader.int(SLAB * Math.ceil(depth / parts / SLAB));
  const opening = `let rows = ${shader.int(rows)}; let columns = ${shader.int(columns)};
    let batch = matrix % ${batches};
    let first = matrix / ${batches} * ${partDepth};
    let end = min(first + ${partDepth}, ${shader.int(depth)});`;
  const [shift, store] = [bias && shader.reads(bias), shader.writesTo(out)];
  const save = (row: Code, column: Code, value: Code): Code =>
    store(`(matrix * rows + ${row}) * columns + ${column}`, shift ? `${value} + ${shift(column)}` : value);
  return { left, right, opening, save };
}

function repeated(count: number, write: (turn: number) => Code): Code {
  return Array.from({ length: count }, (_, turn) => write(turn)).join("\n");
}

/** Each thread fetches four neighbouring lines at one depth. Neighbouring threads fetch what is near in memory. */
function fillSlab(slab: Code, element: Code, { isAlongDepth }: Factor, corner: Code, lines: Code): Code {
  const [level, quad] = isAlongDepth ? ["across", "down"] : ["down", "across"];
  return `{
    let at = front + ${level};
    let line = ${corner} + 4 * ${quad};
    var four = vec4f();
    if (at < end) {
      ${repeated(4, (next) => `if (line + ${next} < ${lines}) { four[${next}] = ${element}(batch, line + ${next}, at); }`)}
    }
    ${slab}[${level} * ${SLAB_PITCH} + ${quad}] = four;
  }`;
}

const MULTIPLY_SLABS = repeated(
  SLAB,
  (level) => `{
    let a = leftSlab[${level * SLAB_PITCH} + down]; let b = rightSlab[${level * SLAB_PITCH} + across];
    sum0 += a.x * b; sum1 += a.y * b; sum2 += a.z * b; sum3 += a.w * b;
  }`,
);

function queueTiles(out: Operand, product: Product, parts: number): void {
  const { rows, columns } = product;
  const [tilesDown, tilesAcross] = [Math.ceil(rows / TILE), Math.ceil(columns / TILE)];
  queueGroups((out.layout.numel / (rows * columns)) * tilesDown * tilesAcross, 256, (shader) => {
    const { left, right, opening, save } = frameOf(shader, out, product, parts);
    const slab = `array<vec4f, ${SLAB * SLAB_PITCH}>`;
    shader.declare("slabs", () => `var<workgroup> leftSlab: ${slab}; var<workgroup> rightSlab: ${slab};`);
    const [wide, high] = [shader.int(tilesAcross), shader.int(tilesDown)];
    return `let matrix = group / (${wide} * ${high});
      ${opening}
      let top = group / ${wide} % ${high} * ${TILE};
      let side = group % ${wide} * ${TILE};
      let down = member / 16; let across = member % 16;
      ${repeated(4, (row) => `var sum${row} = vec4f();`)}
      for (var front = first; front < end; front += ${SLAB}) {
        ${fillSlab("leftSlab", left, product.left, "top", "rows")}
        ${fillSlab("rightSlab", right, product.right, "side", "columns")}
        workgroupBarrier();
        ${MULTIPLY_SLABS}
        workgroupBarrier();
      }
      var sums = array(sum0, sum1, sum2, sum3);
      for (var cell = 0; cell < 16; cell++) {
        let row = top + 4 * down + cell / 4;
        let column = side + 4 * across + cell % 4;
        if (row < rows && column < columns) { ${save("row", "column", "sums[cell / 4][cell % 4]")} }
      }`;
  });
}

/** A team for each result. With few rows the time goes to reading the other side once, which this does in order. */
function queueDots(out: Operand, product: Product, parts: number, teamSize: number): void {
  const { dtype } = out.storage;
  queueTeams(out.layout.numel, teamSize, (shader, team) => {
    const { left, right, opening, save } = frameOf(shader, out, product, parts);
    const [plus, times] = [GPU_BINARY.add, GPU_BINARY.mul].map((each) =>
      declareFormula(shader, each, dtype, 2),
    );
    const term = `${times}(${left}(batch, row, at), ${right}(batch, column, at))`;
    return `let matrix = index / ${shader.int(product.rows * product.columns)};
      ${opening}
      let row = index / columns % rows; let column = index % columns;
      var total = ${wordType(dtype)}();
      ${team.share("end", `total = ${plus}(total, ${term});`, "first")}
      total = ${team.fold(wordType(dtype), `${plus}(x, y)`, "total")};
      if (isLeader) { ${save("row", "column", "total")} }`;
  });
}

export function queueProduct(out: Operand, product: Product): void {
  const { rows, columns, depth, left, right, bias } = product;
  const { numel } = out.layout;
  if (numel === 0) return;
  const isTiled = out.storage.dtype === "float32" && Math.min(rows, columns) >= FEWEST_TILED;
  const { isAlongDepth } = rows > columns ? left : right;
  const teamSize = isAlongDepth || numel < 64 ? teamSizeFor(0, Math.min(depth, DEEPEST_PART), true) : 1;
  const groups = isTiled ? numel / TILE ** 2 : (numel * teamSize) / 256;
  const toKeepBusy = Math.min(BUSY_GROUPS / groups, depth / (isTiled || teamSize === 1 ? 256 : DEEPEST_PART));
  const parts = Math.max(1, Math.floor(toKeepBusy), Math.ceil(depth / (4 * DEEPEST_PART)));
  const part = parts === 1 ? product : { ...product, bias: undefined };
  sumOfParts(out, parts, (partial) =>
    isTiled ? queueTiles(partial, part, parts) : queueDots(partial, part, parts, teamSize),
  );
  if (bias && parts > 1) binary("add", out, out, bias);
}

import type { Operand, Window } from "../../kernels.js";
import { reshaped, restrided } from "../../operands.js";
import { sortKey } from "../formulas.js";
import { type Code, queueThreads, type Shader } from "../shader.js";
import { fill } from "./elementwise.js";
import { queueTeams, teamSizeFor } from "./lines.js";
import { identityOf } from "./reduce.js";
import { scatter } from "./scatter.js";

/** Statements that find the `plane`, `row` and `column` of element `index` of an operand. */
function placeInPlane(shader: Shader, { layout }: Operand): Code {
  const [rows, columns] = layout.shape.slice(-2).map((size) => shader.int(size));
  return `let plane = index / (${rows} * ${columns});
    let row = index / ${columns} % ${rows};
    let column = index % ${columns};`;
}

interface Pooling {
  /** The type and first value of `total`. */
  readonly type: Code;
  readonly start: Code;
  /** What a `value` at a `place` in the input counts for, and how two such, `x` and `y`, combine. */
  readonly term: Code;
  readonly combine: Code;
  readonly save: (shader: Shader) => Code;
}

/** A window may be a whole image, so it gets a team. */
function queueWindows(out: Operand, input: Operand, [down, across]: Window, pooling: Pooling): void {
  const taps = down.kernel * across.kernel;
  queueTeams(out.layout.numel, teamSizeFor(0, taps, true), (shader, team) => {
    const [height, width] = input.layout.shape.slice(-2).map((size) => shader.int(size));
    const [inHeight, inWidth] = [down, across].map(
      ({ stride, dilation, padding }, axis) =>
        `${["row", "column"][axis]} * ${shader.int(stride)} - ${shader.int(padding)} +
         at ${"/%"[axis]} ${shader.int(across.kernel)} * ${shader.int(dilation)}`,
    );
    const visit = `let level = ${inHeight}; let along = ${inWidth};
      if (level < 0 || level >= ${height} || along < 0 || along >= ${width}) { continue; }
      let place = (plane * ${height} + level) * ${width} + along;
      let value = ${shader.reads(input)("place")};
      let x = total; let y = ${pooling.term};
      total = ${pooling.combine};`;
    return `${placeInPlane(shader, out)}
      var total = ${pooling.start};
      ${team.share(shader.int(taps), visit)}
      total = ${team.fold(pooling.type, pooling.combine, "total")};
      if (isLeader) { ${pooling.save(shader)} }`;
  });
}

export function maxPool(out: Operand, positions: Operand, input: Operand, window: Window): void {
  const { dtype } = input.storage;
  // Of equal numbers the first wins, and of NaNs the last. As a u32, the -1 of an empty window comes after every place.
  const winsTie = `(u32(y.y) < u32(x.y)) != ${dtype === "float32" ? "(y.x == 0x7fffffff)" : "false"}`;
  queueWindows(out, input, window, {
    type: "vec2i",
    start: "vec2i(-0x7fffffff - 1, -1)",
    term: `vec2i(${sortKey(dtype, "value")}, place)`,
    combine: `select(x, y, y.x > x.x || (y.x == x.x && ${winsTie}))`,
    save(shader) {
      const lowest = shader.number(dtype, identityOf("max", dtype));
      const largest = `select(${shader.reads(input)("max(total.y, 0)")}, ${lowest}, total.y < 0)`;
      return `${shader.writesTo(out)("index", largest)} ${shader.writesTo(positions)("index", "total.y")}`;
    },
  });
}

export function sumPool(out: Operand, input: Operand, window: Window): void {
  const save = (shader: Shader): Code => shader.writesTo(out)("index", "total");
  queueWindows(out, input, window, { type: "f32", start: "0.0", term: "value", combine: "x + y", save });
}

export function sumPoolGradient(out: Operand, grad: Operand, window: Window): void {
  queueThreads(out.layout.numel, (shader) => {
    const [rows, columns] = grad.layout.shape.slice(-2).map((size) => shader.int(size));
    const [overRows, overColumns] = window.map(({ kernel, stride, padding }, axis) => {
      const [padded, step] = [`${["row", "column"][axis]} + ${shader.int(padding)}`, shader.int(stride)];
      const [at, count] = [["level", "along"][axis], [rows, columns][axis]];
      return `for (var ${at} = max(0, ${padded} - ${shader.int(kernel)} + ${step}) / ${step};
        ${at} < min((${padded}) / ${step} + 1, ${count}); ${at}++)`;
    });
    return `${placeInPlane(shader, out)}
      var total = 0.0;
      ${overRows} { ${overColumns} { total += ${shader.reads(grad)(`(plane * ${rows} + level) * ${columns} + along`)}; } }
      ${shader.writesTo(out)("index", "total")}`;
  });
}

export function maxPoolGradient(out: Operand, positions: Operand, grad: Operand): void {
  fill(out, 0);
  const [rows, columns] = grad.layout.shape.slice(-2);
  const lines = [grad.layout.numel / (rows * columns) || 0, rows * columns];
  // Positions count from the start of the whole input, and those of different planes never meet.
  const whole = restrided(out, [lines[0], out.layout.numel], [0, 1]);
  scatter(whole, reshaped(grad, lines), 1, reshaped(positions, lines), "add");
}

// Attention in one kernel, which never writes the scores out. A workgroup takes four queries, as the lanes of a vector,
// through the keys a block at a time, and rescales its sums whenever it meets a larger score (an online softmax).
import type { AttentionOperands, AttentionSettings, Operand } from "../../kernels.js";
import { attention as attendByProducts } from "../../lowering/attention.js";
import { batchOf } from "../../plan.js";
import { type Code, queueGroups, type Shader } from "../shader.js";
import { MOST_TURNS } from "./lines.js";

/** Also the threads of a workgroup: each scores one key of a block, and then sums some columns of the values. */
const KEY_BLOCK = 64;
const WIDEST_HEAD = 256;

/** Declares a function for the element at a row and column of a matrix of the batch. */
function matrixElement(shader: Shader, operand: Operand): (row: Code, column: Code) => Code {
  const { layout } = operand;
  const [rowStep, columnStep] = layout.strides.slice(-2).map((stride) => shader.int(stride));
  const place = `${shader.locator(batchOf(layout))("batch")} + row * ${rowStep} + column * ${columnStep}`;
  const element = shader.declare(
    "element",
    (name) =>
      `fn ${name}(batch: i32, row: i32, column: i32) -> f32 { return ${shader.reads(operand)(place)}; }`,
  );
  return (row, column) => `${element}(batch, ${row}, ${column})`;
}

function forFourQueries(write: (query: Code) => Code): Code {
  return `vec4f(${["x", "y", "z", "w"].map((lane) => write(`rows.${lane}`)).join(", ")})`;
}

const SHARED = `
var<workgroup> scaledQueries: array<vec4f, ${WIDEST_HEAD}>;
var<workgroup> scores: array<vec4f, ${KEY_BLOCK}>;
var<workgroup> weights: array<vec4f, ${KEY_BLOCK}>;
fn exponentials(x: vec4f) -> vec4f {
  return vec4f(exponential(x.x), exponential(x.y), exponential(x.z), exponential(x.w));
}`;

export function attention(
  out: Operand,
  inputs: AttentionOperands,
  bias: Operand | undefined,
  settings: AttentionSettings,
): void {
  const [queries, width] = inputs.query.layout.shape.slice(-2);
  const [keys, valueWidth] = inputs.value.layout.shape.slice(-2);
  const turns = (keys / KEY_BLOCK) * width + 2 * keys;
  if (Math.max(width, valueWidth) > WIDEST_HEAD || turns > MOST_TURNS) {
    return attendByProducts(out, inputs, bias, settings);
  }
  const quads = Math.ceil(queries / 4);
  const strips = [...Array(Math.ceil(valueWidth / KEY_BLOCK)).keys()];
  const eachStrip = (write: (sum: Code, column: Code) => Code): Code =>
    strips.map((strip) => write(`sum${strip}`, `${strip * KEY_BLOCK} + member`)).join("\n");

  queueGroups(out.layout.numel && batchOf(out.layout).numel * quads, KEY_BLOCK, (shader) => {
    const [query, key, value] = [inputs.query, inputs.key, inputs.value].map((each) =>
      matrixElement(shader, each),
    );
    const shift = bias && matrixElement(shader, bias);
    const store = shader.writesTo(out);
    shader.declare("shared", () => SHARED);
    return `let queries = ${shader.int(queries)}; let width = ${shader.int(width)};
      let valueWidth = ${shader.int(valueWidth)};
      let batch = group / ${shader.int(quads)};
      let top = 4 * (group % ${shader.int(quads)});
      let rows = min(top + vec4i(0, 1, 2, 3), vec4i(queries - 1));
      let seen = min(rows + ${shader.int(settings.isCausal ? 1 : keys)}, vec4i(${shader.int(keys)}));
      for (var at = member; at < width; at += ${KEY_BLOCK}) {
        scaledQueries[at] = ${shader.float(settings.scale)} * ${forFourQueries((row) => query(row, "at"))};
      }
      workgroupBarrier();
      // Finite, so that a block of masked keys gives weights of 0 and not NaN.
      var largest = vec4f(-0x1.fffffep127);
      var total = vec4f();
      ${eachStrip((sum) => `var ${sum} = vec4f();`)}
      for (var front = 0; front < seen.w; front += ${KEY_BLOCK}) {
        let own = front + member;
        var score = vec4f();
        if (own < seen.w) {
          for (var at = 0; at < width; at++) { score += scaledQueries[at] * ${key("own", "at")}; }
          ${shift ? `score += ${forFourQueries((row) => shift(row, "own"))};` : ""}
        }
        score = select(vec4f(negated(infinity())), score, vec4i(own) < seen);
        scores[member] = score;
        workgroupBarrier();
        let count = min(${KEY_BLOCK}, seen.w - front);
        var peak = largest;
        for (var at = 0; at < count; at++) { peak = max(peak, scores[at]); }
        weights[member] = exponentials(score - peak);
        let shrink = exponentials(largest - peak);
        largest = peak;
        total *= shrink;
        ${eachStrip((sum) => `${sum} *= shrink;`)}
        workgroupBarrier();
        for (var at = 0; at < count; at++) {
          let weight = weights[at];
          total += weight;
          ${eachStrip((sum, column) => `${sum} += weight * ${value("front + at", `min(${column}, valueWidth - 1)`)};`)}
        }
      }
      for (var row = 0; row < min(4, queries - top); row++) {
        let divisor = select(total[row], 1.0, isZero(total[row]));
        let start = (batch * queries + top + row) * valueWidth;
        ${eachStrip((sum, column) => `if (${column} < valueWidth) { ${store(`start + ${column}`, `${sum}[row] / divisor`)} }`)}
      }`;
  });
}

import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { keepWhere } from "../elementwise/choose.js";
import { writeInPlace } from "../elementwise/write.js";
import { checkWholeNumber } from "../view/rules/select.js";
import { checkMatrices } from "./rules/triangle.js";

/** The first and last diagonal to keep. 0 is the main one, and those above it are positive. */
type Band = readonly [lowest: number, highest: number];

function keepBand(input: RawTensor, [lowest, highest]: Band): RawTensor {
  const [rows, columns] = input.numel === 0 ? [1, 1] : input.layout.shape.slice(-2);
  // One flag for each diagonal is enough: each row of the mask reads them from one place earlier.
  const main = rows - 1;
  const flags = new Uint8Array(main + columns).fill(
    1,
    Math.max(main + lowest, 0),
    Math.max(main + highest + 1, 0),
  );
  const mask = new RawTensor(
    new Storage("bool", flags.length, flags),
    new Layout([rows, columns], [-1, 1], main),
  );
  try {
    return keepWhere(mask, input);
  } finally {
    mask.dispose();
  }
}

const band: Defined<[RawTensor], Band> = defineOp({
  name: "triangle",
  forward: ([input], kept) => keepBand(input, kept),
  gradient: (grad, { settings: kept }) => [band([grad], kept)],
});

type Triangle = (input: RawTensor, diagonal?: unknown) => RawTensor;

function triangleForm(operation: string, side: "lower" | "upper", inPlace: boolean): Triangle {
  return (input, diagonal = 0) => {
    checkMatrices(operation, input.layout.shape);
    const edge = checkWholeNumber(operation, "the diagonal", diagonal);
    const kept: Band = side === "lower" ? [-Infinity, edge] : [edge, Infinity];
    if (!inPlace) return band([input], kept);
    return writeInPlace(operation, input, [], { compute: (previous) => band([previous], kept) });
  };
}

export const tril: Triangle = triangleForm("tril", "lower", false);
export const tril_: Triangle = triangleForm("tril_", "lower", true);
export const triu: Triangle = triangleForm("triu", "upper", false);
export const triu_: Triangle = triangleForm("triu_", "upper", true);

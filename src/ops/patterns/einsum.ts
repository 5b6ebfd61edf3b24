// An einsum becomes diagonals and sums within each operand, and then one matmul or mul for each pair.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { ShapeError } from "../../core/errors.js";
import { promote } from "../../core/rules/promote.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor } from "../arguments.js";
import { contiguous, to } from "../copy/copy.js";
import { mul } from "../elementwise/arithmetic.js";
import { matmul } from "../products/matmul.js";
import { sum } from "../reduce/totals.js";
import { diagonal, permute } from "../view/axes.js";
import { reshape } from "../view/reshape.js";
import { contractionOrder } from "./einsum-order.js";
import { type Label, parseEinsum } from "./rules/einsum.js";

/** As in NumPy. It bounds the search for an order. */
const MAX_OPERANDS = 32;

type Labels = readonly Label[];

interface Term {
  readonly tensor: RawTensor;
  readonly labels: Labels;
}

function sizesOfLabels({ tensor, labels }: Term, wanted: Labels): number[] {
  return wanted.map((label) => tensor.layout.shape[labels.indexOf(label)] ?? 1);
}

/** The term's tensor with one axis for each group of labels. A label that it lacks counts as size 1. */
function arrange(term: Term, groups: readonly Labels[]): RawTensor {
  const order = groups.flat().map((label) => term.labels.indexOf(label));
  const moved = permute(
    term.tensor,
    order.filter((axis) => axis !== -1),
  );
  return reshape(
    moved,
    groups.map((group) => elementCount(sizesOfLabels(term, group))),
  );
}

function apart(labels: Labels): Labels[] {
  return labels.map((label) => [label]);
}

/** Axes of size 1 may be broadcasting against other operands. Without them, each label has one size. */
function dropUnitAxes({ tensor, labels }: Term): Term {
  const { shape } = tensor.layout;
  return {
    tensor: reshape(
      tensor,
      shape.filter((size) => size !== 1),
    ),
    labels: labels.filter((_, axis) => shape[axis] !== 1),
  };
}

function takeDiagonals(term: Term): Term {
  const second = term.labels.findIndex((label, axis) => term.labels.indexOf(label) < axis);
  if (second === -1) return term;
  const label = term.labels[second];
  const first = term.labels.indexOf(label);
  return takeDiagonals({
    tensor: diagonal(term.tensor, 0, first, second),
    labels: [...term.labels.filter((_, axis) => axis !== first && axis !== second), label],
  });
}

/** Sums over the labels that are not among `needed`. */
function sumUnneeded(term: Term, needed: Labels): Term {
  const axes = term.labels.flatMap((label, axis) => (needed.includes(label) ? [] : [axis]));
  if (axes.length === 0) return term;
  return {
    tensor: to(sum(term.tensor, axes), term.tensor.dtype),
    labels: term.labels.filter((label) => needed.includes(label)),
  };
}

/** The product of two terms, summed over the shared labels that are not among `kept`. */
function contract(left: Term, right: Term, kept: Labels): Term {
  const shared = left.labels.filter((label) => right.labels.includes(label));
  const batch = shared.filter((label) => kept.includes(label));
  const inner = shared.filter((label) => !kept.includes(label));
  const rows = left.labels.filter((label) => !shared.includes(label));
  const columns = right.labels.filter((label) => !shared.includes(label));
  if (inner.length === 0) {
    return { tensor: mul(arrange(left, apart(kept)), arrange(right, apart(kept))), labels: kept };
  }
  const product = matmul(
    arrange(left, [...apart(batch), rows, inner]),
    arrange(right, [...apart(batch), inner, columns]),
  );
  return {
    tensor: reshape(product, [...sizesOfLabels(left, [...batch, ...rows]), ...sizesOfLabels(right, columns)]),
    labels: [...batch, ...rows, ...columns],
  };
}

export function einsum(spec: string, ...operands: RawTensor[]): RawTensor {
  if (operands.length > MAX_OPERANDS) {
    throw new ShapeError(`einsum: takes at most ${MAX_OPERANDS} operands; got ${operands.length}`);
  }
  const shapes = operands.map((operand) => expectTensor("einsum", operand).layout.shape);
  const { inputs, output, sizes } = parseEinsum(spec, shapes);
  const dtype = operands.map((operand) => operand.dtype).reduce(promote);
  return withTemporaries(() => {
    const plain = operands.map((operand, position) =>
      takeDiagonals(dropUnitAxes({ tensor: to(operand, dtype), labels: inputs[position] })),
    );
    let terms = plain.map((term) =>
      sumUnneeded(term, [...output, ...plain.flatMap((other) => (other === term ? [] : other.labels))]),
    );
    for (const { first, second, labels } of contractionOrder(
      terms.map((term) => term.labels),
      output,
      sizes,
    )) {
      const product = contract(terms[first], terms[second], labels);
      terms = [...terms.filter((_, position) => position !== first && position !== second), product];
    }
    const result = arrange(terms[0], apart(output));
    // With one operand the result may be a view of it. A product is row-major, so that any `view` of it works.
    return operands.length === 1 ? result : contiguous(result);
  });
}

// A user's own gradient rule.
//
// The rule is a closure, which may use any argument and anything computed from one. So the function runs with
// recording on, and the node keeps all that it made. What the closure uses then has a true history, and the rule
// can be differentiated like any other code, unless it took values out to JavaScript.
import { alias } from "../../autograd/basic-ops.js";
import { deadEnd } from "../../autograd/derived-rules.js";
import { historyOf, nodeOf, recordedReads } from "../../autograd/history.js";
import { isRecording } from "../../autograd/mode.js";
import { GraphNode, type Pullback } from "../../autograd/node.js";
import { isTensor, RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { isFloat } from "../../core/dtype.js";
import { isRecord } from "../../core/records.js";
import { keep, listingHandles, withTemporaries } from "../../core/scope.js";
import { showShape, showValue } from "../../core/show.js";
import { checkNotPromised, checkSynchronous, expectTensor } from "../arguments.js";
import { clone } from "../copy/copy.js";
import { checkGradientShape } from "./rules/gradient.js";

interface Custom {
  readonly value: RawTensor;
  readonly backward: (upstream: RawTensor) => unknown;
}

type Define = (...values: unknown[]) => unknown;

const NAME = "customGradient";

function readCustom(result: unknown): Custom {
  if (!isRecord(result) || isTensor(result) || typeof result.backward !== "function") {
    throw new TypeError(
      `${NAME}: the function must return { value, backward }; got ${isTensor(result) ? "a tensor" : showValue(result)}`,
    );
  }
  const { value, backward } = result;
  checkSynchronous(NAME, backward);
  return { value: expectTensor(NAME, value), backward: (upstream) => backward.call(result, upstream) };
}

/** The rule has no way to pass a gradient to a tensor that is not an argument, which would silently get none. */
function refuseOutsiders(
  value: RawTensor,
  inputs: readonly (GraphNode | undefined)[],
  firstOwn: number,
): void {
  const reached = new Set([nodeOf(value)]);
  for (const node of reached) {
    if (node === undefined || inputs.includes(node)) continue;
    if (node.order < firstOwn) {
      throw new Error(
        `${NAME}: the value depends on a ${showShape(node.shape)} tensor that requires a gradient, but is not an ` +
          "argument. Pass it as one, or detach() it",
      );
    }
    for (const input of node.inputs) reached.add(input);
  }
}

/** What `backward` returned, as a term for each argument that `needs` one. */
function readGradients(
  returned: unknown,
  given: readonly unknown[],
  needs: readonly boolean[],
): (RawTensor | undefined)[] {
  const count = given.findLastIndex(isTensor) + 1;
  if (!Array.isArray(returned) || returned.length < count) {
    const got = Array.isArray(returned)
      ? `${returned.length}`
      : isTensor(returned)
        ? "one tensor"
        : showValue(returned);
    throw new TypeError(
      `${NAME}: backward must return an array with a gradient for each of ${count} arguments; got ${got}`,
    );
  }
  return given.map((argument, index) => {
    if (!needs[index] || returned[index] === undefined) return undefined;
    const term = expectTensor(NAME, returned[index]);
    checkGradientShape(NAME, expectTensor(NAME, argument).layout.shape, term.layout.shape);
    return term;
  });
}

function customPullback(
  { value, backward }: Custom,
  given: readonly unknown[],
  ownsValue: boolean,
  leftGraph: boolean,
): Pullback {
  return ([upstream], needs, node) => {
    const readsBefore = recordedReads();
    // Only for now, since the node holds the value and the two would otherwise never be freed.
    if (ownsValue) historyOf(value).moveTo(node);
    try {
      // A copy, which the rule may change.
      const terms = readGradients(backward(clone(upstream)), given, needs);
      if (!isRecording() || (!leftGraph && recordedReads() === readsBefore)) return terms;
      const message = `${NAME}: this gradient cannot be differentiated again, because it was computed from values that were read into JavaScript`;
      return terms.map(
        (term) =>
          term && deadEnd([term, upstream, ...given.filter((each) => each instanceof RawTensor)], message),
      );
    } finally {
      if (ownsValue) historyOf(value).moveTo(undefined);
    }
  };
}

function applyCustom(define: Define, values: readonly unknown[]): RawTensor {
  const [firstOwn, readsBefore] = [GraphNode.count, recordedReads()];
  const [{ given, inputs, custom }, handles] = listingHandles(() => {
    // Handles of its own, since the caller may free theirs before the backward pass.
    const given = values.map((value) => (isTensor(value) ? alias([expectTensor(NAME, value)]) : value));
    const inputs = given.map((value) => (value instanceof RawTensor ? nodeOf(value) : undefined));
    return { given, inputs, custom: readCustom(checkNotPromised(NAME, define(...given))) };
  });
  const { value } = custom;
  if (isRecording()) refuseOutsiders(value, inputs, firstOwn);
  const result = copyAs(value, value.dtype);
  if (!inputs.some(Boolean) || !isFloat(value.dtype)) return result;

  const owned = handles
    .filter((handle) => handle instanceof RawTensor)
    .filter(({ isDisposed }) => !isDisposed);
  const ownsValue = owned.includes(value) && !given.includes(value);
  if (ownsValue) historyOf(value).disconnect();
  const pullback = customPullback(custom, given, ownsValue, recordedReads() !== readsBefore);
  const node = new GraphNode(NAME, value.layout.shape, value.dtype, inputs, pullback);
  node.saved = owned.map((tensor) => ({ tensor: keep(tensor), version: tensor.storage.version, origin: -1 }));
  node.isSingleUse = true;
  historyOf(result).moveTo(node);
  return result;
}

export function customGradient(define: Define): (...values: unknown[]) => RawTensor {
  checkSynchronous(NAME, define);
  return (...values) => withTemporaries(() => applyCustom(define, values));
}

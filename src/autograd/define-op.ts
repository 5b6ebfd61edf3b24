// The one way to make an operation that records itself in the gradient graph.
import type { Shape } from "../../types/shape.js";
import { calledOperation } from "../core/caller.js";
import { isFloat } from "../core/dtype.js";
import { withTemporaries } from "../core/scope.js";
import { historyOf, linkView, nodeOf, wouldRecord } from "./history.js";
import { isRecording, withoutRecording } from "./mode.js";
import { GraphNode, type Pullback, type SavedValue } from "./node.js";
import { RawTensor } from "./raw-tensor.js";
import type { Locate, Term } from "./terms.js";

type Tensors = readonly RawTensor[];

/** The gradient of the output or, if there are several, of each that has one. */
export type Upstream<Output> = Output extends Tensors
  ? { [Slot in keyof Output]: RawTensor | undefined }
  : RawTensor;

/** All that a gradient rule can see of the call that it differentiates. */
export interface GradientContext<Settings> {
  /** What `save` listed, in its order. */
  readonly saved: Tensors;
  /** Which inputs a gradient is wanted for. */
  readonly needs: readonly boolean[];
  /** The shape of each input. */
  readonly shapes: readonly Shape[];
  readonly settings: Settings;
}

/** Gives a term for each input. Its temporaries are freed. */
export type Gradient<Settings, Output = RawTensor> = (
  grad: Upstream<Output>,
  context: GradientContext<Settings>,
) => readonly Term[];

export interface OpCall<Inputs, Settings, Output> {
  readonly inputs: Inputs;
  readonly output: Output;
  readonly needs: readonly boolean[];
  readonly settings: Settings;
}

export interface Differentiable<Inputs, Settings, Output = RawTensor> {
  /**
   * The inputs and outputs whose values the gradient reads; `false` holds a place. Nothing else can be saved, since
   * it would have no history and a second derivative would be wrong. For that reason settings hold no tensors.
   */
  readonly save?: (call: OpCall<Inputs, Settings, Output>) => readonly (RawTensor | false)[];
  /** Written in recorded operations alone, so that it can be differentiated in turn. See `derived-rules.ts`. */
  readonly gradient: Gradient<Settings, Output>;
  /** The same by any means, kernels included. It is used whenever the backward pass is not being recorded. */
  readonly fusedGradient?: Gradient<Settings, Output>;
}

export interface Op<Inputs, Settings, Output> extends Differentiable<Inputs, Settings, Output> {
  /** For messages, when no public operation is running to lend its own. */
  readonly name: string;
  /**
   * Computes new handles, with kernels or other operations. A lone output is a view if it shares the storage of the
   * first input. Temporaries are freed only while recording, so dispose them or call the operation in a scope.
   */
  readonly forward: (inputs: Inputs, settings: Settings) => Output;
  /** For a view with no element twice: where it lies in its input. The gradient of a few elements then stays small. */
  readonly locate?: (settings: Settings) => Locate;
  /** Set if it saves only small private tensors, so that several backward passes can go through one result. */
  readonly isReusable?: boolean;
}

/** A saved value as a rule gets it. If the rule is being recorded, it has the history that it had when saved. */
function restore(node: GraphNode, { tensor, origin }: SavedValue): RawTensor {
  if (!isRecording() || !isFloat(tensor.dtype)) return tensor;
  const slot = origin - node.inputs.length;
  const restored = tensor.withLayout(tensor.layout);
  historyOf(restored).moveTo(slot < 0 ? node.inputs[origin] : node.outputNode(slot, tensor));
  return restored;
}

// Apart from `record`, so that the closure cannot keep the inputs alive.
function pullbackOf<Settings, Output>(
  { gradient, fusedGradient = gradient }: Differentiable<never, Settings, Output>,
  shapes: readonly Shape[],
  settings: Settings,
): Pullback {
  return (upstream, needs, node) => {
    const saved: RawTensor[] = [];
    for (let index = 0; index < node.saved.length; index++) {
      const value = node.saved[index];
      if (value) saved[index] = restore(node, value);
    }
    const grad = (node.outputs === undefined ? upstream[0] : upstream) as Upstream<Output>;
    return (isRecording() ? gradient : fusedGradient)(grad, { saved, needs, shapes, settings });
  };
}

function holdSaved(name: string, listed: readonly (RawTensor | false)[], known: Tensors): GraphNode["saved"] {
  return listed.map((tensor) => {
    if (!tensor) return undefined;
    const origin = known.indexOf(tensor);
    if (origin < 0) throw new Error(`${name} saves a tensor that is neither an input nor an output`);
    return { tensor: tensor.hold(), version: tensor.storage.version, origin };
  });
}

const holdsFloats = ({ dtype }: RawTensor): boolean => isFloat(dtype);
const shapeOfInput = ({ layout }: RawTensor): Shape => layout.shape;

function record<Inputs extends Tensors, Settings, Output extends RawTensor | Tensors>(
  op: Op<Inputs, Settings, Output>,
  inputs: Inputs,
  settings: Settings,
): Output {
  const sources = inputs.map(nodeOf);
  const output = op.forward(inputs, settings);
  const outputs: Tensors = output instanceof RawTensor ? [output] : output;
  const first = outputs.find(holdsFloats);
  if (first === undefined) return output;

  const pullback = pullbackOf(op, inputs.map(shapeOfInput), settings);
  const node = new GraphNode(
    calledOperation() ?? op.name,
    first.layout.shape,
    first.dtype,
    sources,
    pullback,
  );
  node.locate = op.locate?.(settings);
  if (!(output instanceof RawTensor)) node.outputs = [];
  if (op.save !== undefined) {
    const listed = op.save({ inputs, output, needs: sources.map(Boolean), settings });
    node.saved = holdSaved(op.name, listed, [...inputs, ...outputs]);
    node.isSingleUse = !op.isReusable && listed.some(Boolean);
  }
  for (let slot = 0; slot < outputs.length; slot++) {
    const tensor = outputs[slot];
    if (!holdsFloats(tensor)) continue;
    // `forward` may have made the output as a view of a temporary, which is no part of its history.
    historyOf(tensor).leaveViews();
    historyOf(tensor).moveTo(node.outputNode(slot, tensor));
  }
  return output;
}

function runRecorded<Inputs extends Tensors, Settings, Output extends RawTensor | Tensors>(
  op: Op<Inputs, Settings, Output>,
  inputs: Inputs,
  settings: Settings,
): Output {
  return withoutRecording(() => withTemporaries(() => record(op, inputs, settings)));
}

/** An operation on checked inputs. */
export type Defined<Inputs, Settings = void, Output = RawTensor> = (
  inputs: Inputs,
  settings: Settings,
) => Output;

export function defineOp<
  Inputs extends Tensors,
  Settings = void,
  Output extends RawTensor | Tensors = RawTensor,
>(op: Op<Inputs, Settings, Output>): Defined<Inputs, Settings, Output> {
  const { forward } = op;
  return (inputs, settings) => {
    const output = wouldRecord(inputs) ? runRecorded(op, inputs, settings) : forward(inputs, settings);
    if (output instanceof RawTensor && output.sharesStorageWith(inputs[0]) && isFloat(output.dtype)) {
      linkView(output, inputs[0]);
    }
    return output;
  };
}

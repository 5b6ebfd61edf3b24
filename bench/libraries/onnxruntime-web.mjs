// It runs only whole models, so each operation is a model of a node or two, written out as ONNX's protobuf.
import * as ort from "onnxruntime-web";

ort.env.wasm.numThreads = JSON.parse(process.argv[2]).threads;

const varint = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)]);
const integer = (field, value) => [field << 3, ...varint(value)];
const message = (field, ...parts) => [(field << 3) | 2, ...varint(parts.flat().length), ...parts.flat()];
const text = (field, value) => message(field, [...Buffer.from(value)]);

const FLOAT = 1;
const [INT, INTS] = [2, 7];
/** The last version in which ReduceSum takes its axes as an attribute, and the first that has Gelu. */
const [OLD_OPSET, NEW_OPSET] = [12, 20];

function attribute([name, value]) {
  const values = Array.isArray(value) ? value.flatMap((item) => integer(8, item)) : integer(3, value);
  return message(5, text(1, name), values, varint(20 << 3), [Array.isArray(value) ? INTS : INT]);
}

function node(type, inputs, attributes = {}, output = "result") {
  const names = inputs.flatMap((input) => text(1, input));
  return message(1, names, text(2, output), text(4, type), Object.entries(attributes).flatMap(attribute));
}

function constant(name, value) {
  const bytes = [...new Uint8Array(Float32Array.of(value).buffer)];
  const valueAttribute = message(5, text(1, "value_float"), [(2 << 3) | 5], bytes, varint(20 << 3), [FLOAT]);
  return message(1, text(2, name), text(4, "Constant"), valueAttribute);
}

function valueInfo(field, name, shape) {
  const sizes = shape
    ? message(
        2,
        shape.flatMap((size) => message(1, integer(1, size))),
      )
    : [];
  return message(field, text(1, name), message(2, message(1, integer(1, FLOAT), sizes)));
}

const INPUTS = ["first", "second"];

/** An operation that builds its session on first use with each pair of shapes, which is not timed. */
function modelIn(opset, ...nodes) {
  const sessions = new WeakMap();
  return async (first, second) => {
    if (!sessions.has(first)) {
      const inputs = (second ? [first, second] : [first]).flatMap((input, index) =>
        valueInfo(11, INPUTS[index], input.dims),
      );
      const graph = message(7, ...nodes, text(2, "bench"), inputs, valueInfo(12, "result"));
      const bytes = Uint8Array.from([...integer(1, 9), ...graph, ...message(8, integer(2, opset))]);
      sessions.set(first, await ort.InferenceSession.create(bytes));
    }
    return (await sessions.get(first).run(second ? { first, second } : { first })).result;
  };
}

const model = (...nodes) => modelIn(OLD_OPSET, ...nodes);

export const isAsync = true;
export const load = (data, shape) => new ort.Tensor("float32", data, shape);
export const read = (result) => result.data;
export const free = (result) => result.dispose();

export const operations = {
  matmul: model(node("MatMul", INPUTS)),
  bmmTransposed: model(
    node("Transpose", ["second"], { perm: [0, 2, 1] }, "turned"),
    node("MatMul", ["first", "turned"]),
  ),
  add: model(node("Add", INPUTS)),
  exp: model(node("Exp", ["first"])),
  sum: model(node("ReduceSum", ["first"])),
  sumAxis0: model(node("ReduceSum", ["first"], { axes: [0] })),
  sumAxis1: model(node("ReduceSum", ["first"], { axes: [1] })),
  softmax: model(node("Softmax", ["first"], { axis: 1 })),
  transposeCopy: model(node("Transpose", ["first"])),
  conv2d: model(node("Conv", INPUTS, { pads: [1, 1, 1, 1] })),
  depthwise: model(node("Conv", INPUTS, { pads: [1, 1, 1, 1], group: 96 })),
  layerNorm: modelIn(NEW_OPSET, node("LayerNormalization", INPUTS)),
  gelu: modelIn(NEW_OPSET, node("Gelu", ["first"])),
  maskedAttention: modelIn(
    NEW_OPSET,
    constant("scale", 1 / 8),
    constant("zero", 0),
    constant("hidden", -Infinity),
    node("Mul", ["first", "scale"], {}, "scaled"),
    node("Transpose", ["first"], { perm: [0, 1, 3, 2] }, "turned"),
    node("MatMul", ["scaled", "turned"], {}, "scores"),
    node("Greater", ["second", "zero"], {}, "mask"),
    node("Where", ["mask", "zero", "hidden"], {}, "bias"),
    node("Add", ["scores", "bias"], {}, "masked"),
    node("Softmax", ["masked"], { axis: 3 }, "weights"),
    node("MatMul", ["weights", "first"]),
  ),
};

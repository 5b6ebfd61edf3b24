import * as tf from "@tensorflow/tfjs-core";
// It registers the gradients, which the core package for Node lacks.
import "@tensorflow/tfjs-layers";
import { BLOCKS, GPT, gptWeights, LABELS, MLP, mlpWeights, TOKENS, UNTIMED_STEPS } from "../networks.mjs";

/** A layer's weight gets TensorFlow's own layout, inputs first, outside the timed part. */
function load(weights, wrap = (values) => values) {
  const entries = Object.entries(weights).map(([name, { shape, data }]) => {
    const values = tf.tensor(data, shape);
    return [name, wrap(/^(tokens|positions)/.test(name) ? values : tf.transpose(values))];
  });
  return Object.fromEntries(entries);
}

function linear(weights, name, a, activation) {
  return tf.fused.matMul({ a, b: weights[`${name}.weight`], bias: weights[`${name}.bias`], activation });
}

export function trainingStep(images) {
  const weights = load(mlpWeights(), (values) => tf.variable(values));
  const optimizer = tf.train.adam(MLP.lr, 0.9, 0.999, 1e-8);
  const labels = tf.oneHot(tf.tensor1d(LABELS, "int32"), MLP.classes);
  const loss = () =>
    tf.losses.softmaxCrossEntropy(labels, linear(weights, "2", linear(weights, "0", images, "relu")));
  const step = () => optimizer.minimize(loss, true);
  for (let done = 0; done < UNTIMED_STEPS; done++) step();
  return step;
}

export function gptForward() {
  const weights = load(gptWeights());
  const ids = tf.tensor1d(TOKENS, "int32");
  const mask = tf.tensor(TOKENS.map((_, at) => TOKENS.map((__, other) => (other > at ? -1e9 : 0))));
  const norm = (name, x) => {
    const { mean, variance } = tf.moments(x, -1, true);
    const normalized = tf.mul(tf.sub(x, mean), tf.rsqrt(tf.add(variance, 1e-5)));
    return tf.add(tf.mul(normalized, weights[`${name}.weight`]), weights[`${name}.bias`]);
  };
  const gelu = (x) =>
    tf.mul(x, tf.sigmoid(tf.mul(x, tf.add(tf.mul(tf.square(x), 0.0713548163), 1.5957691216))));
  const attend = (name, x) => {
    const [query, key, value] = ["query", "key", "value"].map((part) =>
      tf.transpose(
        tf.reshape(linear(weights, `${name}.${part}`, x), [-1, GPT.heads, GPT.headWidth]),
        [1, 0, 2],
      ),
    );
    const scores = tf.add(tf.mul(tf.matMul(query, key, false, true), GPT.headWidth ** -0.5), mask);
    const attended = tf.transpose(tf.matMul(tf.softmax(scores), value), [1, 0, 2]);
    return linear(weights, `${name}.output`, tf.reshape(attended, x.shape));
  };
  return () =>
    tf.tidy(() => {
      let x = tf.add(tf.gather(weights["tokens.weight"], ids), weights["positions.weight"]);
      for (const block of BLOCKS) {
        x = tf.add(x, attend(`${block}.attention`, norm(`${block}.attentionNorm`, x)));
        const expanded = linear(weights, `${block}.feedForward.expand`, norm(`${block}.feedForwardNorm`, x));
        x = tf.add(x, linear(weights, `${block}.feedForward.project`, gelu(expanded)));
      }
      return linear(weights, "head", norm("norm", x));
    });
}

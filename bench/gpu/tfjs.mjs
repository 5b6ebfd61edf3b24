import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-backend-webgpu";
import { gptForward } from "../libraries/tfjs-networks.mjs";
import { REPEATS } from "./workloads.mjs";

if (!(await tf.setBackend("webgpu"))) throw new Error("Its WebGPU back end did not start");

const finished = (compute) => async () => {
  const result = tf.tidy(compute);
  const values = await result.data();
  result.dispose();
  return values;
};

export function products(...inputs) {
  const [first, weight] = inputs.map(({ data, shape }) => tf.tensor(data, shape));
  return finished(() => {
    let x = first;
    for (let done = 0; done < REPEATS; done++) x = tf.matMul(x, weight);
    return tf.slice(x, 0, 1);
  });
}

export const transformer = () => finished(gptForward());

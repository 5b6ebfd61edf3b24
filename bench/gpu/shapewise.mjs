import { tensor } from "../../dist/index.js";
import { requestGpu } from "../../dist/webgpu.js";
import { gptForward } from "../libraries/shapewise-networks.mjs";
import { REPEATS } from "./workloads.mjs";

const gpu = JSON.parse(process.argv[2]).isOnCpu ? undefined : await requestGpu();

const finished = (compute) => async () => (gpu ? await gpu.run(compute) : compute()).toTypedArray();

export function products(...inputs) {
  const [first, weight] = inputs.map(({ data, shape }) => tensor(data, { shape }));
  return finished(() => {
    let x = first;
    for (let done = 0; done < REPEATS; done++) x = x.matmul(weight);
    return x.select(0, 0).clone();
  });
}

export const transformer = () => finished(gptForward());

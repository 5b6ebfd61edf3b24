// Runs in a page: a row of the table of operations for each family of kernels, on the browser's own WebGPU.
import * as sw from "shapewise";
import { requestGpu } from "shapewise/webgpu";
import { VARIANTS } from "../../backends/table-agreement.js";
import { outcomeOf } from "../../ops/table/index.js";
import { assertNear } from "../../webgpu/near.js";

const LABELS = `.sin .log .tanh .erf .pow .remainder gelu where .lt .sum .var .argmax .cumsum .topk .logSoftmax matmul linear
  embedding .scatterAdd layerNorm batchNorm conv2d maxPool2d avgPool2d scaledDotProductAttention dropout crossEntropy`;

export async function compareSample() {
  const gpu = await requestGpu();
  const problems: string[] = [];
  const compare = async (label: string, compute: () => any[]) => {
    try {
      const [expected, actual] = [compute(), await gpu.run(compute)];
      expected.forEach((wanted, index) => assertNear(actual[index], wanted));
    } catch (error) {
      problems.push(`${label}: ${error}`);
    }
  };
  for (const label of LABELS.split(/\s+/)) {
    await compare(label, () => outcomeOf(label, VARIANTS["odd sizes"](label)));
  }
  const [x, weight] = [sw.randn([70, 130]), sw.randn([90, 130]).compact("float16")];
  await compare("tiles and teams", () => [sw.linear(x, weight).softmax(1), sw.linear(x.slice(":1"), weight)]);
  const refusal = await gpu.run(() => x.indexSelect(0, sw.full([1], 70).to("int64"))).catch(String);
  const { dispatches } = gpu.usage();
  gpu.dispose();
  return { problems, refusal, dispatches };
}

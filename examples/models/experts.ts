// A mixture of experts (Shazeer et al., 2017), in which each expert has room for so many tokens (Lepikhin et al., 2020).
import { type Dim, type Dims, gelu, minSize, randn, type Tensor, zerosLike } from "shapewise";
import { Linear, ModuleWith, parameter } from "shapewise/nn";

/** A token goes to `active` of the `experts`. One that is chosen by more than `capacity` tokens keeps its best. */
export type ExpertsConfig = Dims<"width" | "inner" | "experts" | "active" | "capacity">;

export class MixtureOfExperts extends ModuleWith<ExpertsConfig> {
  up = parameter(randn([this.experts, this.width, this.inner]).div(Math.sqrt(this.width)));
  down = parameter(randn([this.experts, this.inner, this.width]).div(Math.sqrt(this.inner)));
  router = new Linear(this.width, this.experts, { bias: false });

  /** `imbalance` is a term for the loss, which is least when the experts are chosen equally often. */
  forward<B extends number, T extends number>(
    x: Tensor<[B, T, Dim<"width">]>,
  ): { output: typeof x; imbalance: Tensor<[]> } {
    const tokens = x.flatten(0, 1);
    const scores = this.router.forward(tokens);
    const chosen = scores.topk(this.active, 1);
    const gates = zerosLike(scores).scatter(1, chosen.indices, chosen.values.softmax(1));

    const admitted = gates.T.topk(minSize(this.capacity, tokens.size(0)), 1);
    const answers = gelu(tokens.index([admitted.indices]).bmm(this.up)).bmm(this.down);
    const weighted = answers.mul(admitted.values.unsqueeze(2));
    const output = zerosLike(tokens).indexAdd(0, admitted.indices.flatten(), weighted.flatten(0, 1));

    const load = gates.gt(0).to("float32").mean(0);
    return { output: output.reshapeAs(x), imbalance: load.dot(scores.softmax(1).mean(0)).mul(this.experts) };
  }
}

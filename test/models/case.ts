// A case builds a model of examples/models at a small size, and runs it on inputs that it draws. Its twin of the same
// name in twins/ does so in PyTorch, with the same parameters in the same order, and the same draws.
// No two sizes of a case should be equal, so that a mistaken axis fails at run time.
import { type AnyTensor, manualSeed, noGrad } from "shapewise";
import type { Module } from "shapewise/nn";

export interface Case<Model extends Module = Module> {
  build(): Model;
  run(model: Model): { output: AnyTensor; loss: AnyTensor };
}

export function defineCase<Model extends Module>(build: () => Model, run: Case<Model>["run"]): Case<Model> {
  return { build, run };
}

/** The model, with the weights that twins/record.py draws. Ones and zeros would hide a misplaced scale or bias. */
export function buildSeeded<Model extends Module>({ build }: Case<Model>): Model {
  const model = build();
  manualSeed(0);
  noGrad(() => model.parameters().forEach((weight) => weight.uniform_(-0.5, 0.5)));
  return model;
}

/** Every run draws the same inputs. */
export function runSeeded<Model extends Module>({ run }: Case<Model>, model: Model): ReturnType<typeof run> {
  manualSeed(1);
  return run(model);
}

import { dims, randn } from "shapewise";
import { Linear, Module, ModuleWith, ReLU, skipInit } from "shapewise/nn";
import { expect, test } from "vitest";

class Head extends ModuleWith {
  project = new Linear(this.width, this.classes);

  forward(x) {
    return this.project.forward(x);
  }
}

const config = dims({ width: 4, classes: 3 });

test("the settings are fields before those of the class, and are no part of the state", () => {
  const head = new Head(config);
  expect(head).toBeInstanceOf(Module);
  expect([head.width, head.classes]).toEqual([4, 3]);
  expect(head.config).toBe(config);
  expect(head.forward(randn([5, 4])).shape).toEqual([5, 3]);
  expect(Object.keys(head.stateDict())).toEqual(["project.weight", "project.bias"]);
  expect(skipInit(() => new Head(config)).project.weight.shape).toEqual([3, 4]);
});

test("a layer among the settings is a child, with one name", () => {
  const head = new Head({ ...config, stem: new Linear(2, 4, { bias: false }), activation: new ReLU() });
  expect(Object.keys(head.stateDict())).toEqual(["stem.weight", "project.weight", "project.bias"]);
  expect(head.eval().activation.training).toBe(false);
});

test.each(["forward", "training", "parameters", "config", "__proto__"])("refuses the setting %s", (name) => {
  expect(() => new Head({ ...config, [name]: 1 })).toThrow(
    new TypeError(`Head: the setting "${name}" would hide a member. Rename it`),
  );
});

test("refuses what is not a plain object", () => {
  class Inherited {
    get width() {
      return 4;
    }
  }
  for (const given of [undefined, 4, [4, 3], new Map(), new Inherited()]) {
    expect(() => new Head(given)).toThrow("Head: the configuration must be a plain object; got ");
  }
});

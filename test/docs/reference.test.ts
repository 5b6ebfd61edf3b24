import fs from "node:fs";
import path from "node:path";
import * as shapewise from "shapewise";
import { describe, expect, test } from "vitest";
import { renderReference } from "../../scripts/api/markdown.js";
import { type Member, readApi } from "../../scripts/api/members.js";
import { ENTRIES, root } from "../../scripts/api/project.js";

const api = readApi();
const find = (name: string) => api.find((member) => member.name === name)!;

/** A type, a class's property, and a method that its class's example calls need no example of their own. */
function gaps(member: Member, owner?: Member): string[] {
  const { kind, name, description, examples, fields, members } = member;
  const call = name.endsWith("[Symbol.iterator]") ? " of " : `.${name.split(".")[1]}(`;
  const isShown = owner && (kind === "property" || owner.examples.join().includes(call));
  const needsExample = kind !== "type" && !isShown;
  const own = [
    description === "" && "has no description",
    needsExample && examples.length === 0 && "has no example",
    // The compiler takes " @word" for the next tag, in hovers too.
    examples.some((example) => !/^```ts[^]*```$/m.test(example)) &&
      "has an example that is cut short. In JSDoc, write //@ts-expect-error without the space",
    ...fields.map((field) => field.description === "" && `has no description of ${field.name}`),
  ];
  return [
    ...own.filter(Boolean).map((gap) => `${member.file}: ${name} ${gap}`),
    ...members.flatMap((inner) => gaps(inner, member)),
  ];
}

describe("the JSDoc", () => {
  test("describes every public member and option, with an example", () => {
    expect(api.flatMap((member) => gaps(member))).toEqual([]);
  });

  test.each<[Partial<Member>, string]>([
    [{ description: "" }, "has no description"],
    [{ examples: [] }, "has no example"],
    [{ examples: ["```ts\nzeros([2]);\n//"] }, "cut short"],
    [{ fields: [{ name: "dtype", type: "DType", description: "" }] }, "has no description of dtype"],
  ])("would be found wanting with %j", (damage, gap) => {
    expect(gaps({ ...find("zeros"), ...damage })).toEqual([expect.stringContaining(gap)]);
  });
});

describe("the API reference", () => {
  test("is current (if not: npm run docs)", () => {
    const folder = path.join(root, "docs/api");
    const pages = renderReference(api);
    expect(fs.readdirSync(folder).sort()).toEqual([...pages.keys()].sort());
    for (const [file, text] of pages)
      expect(fs.readFileSync(path.join(folder, file), "utf8"), file).toBe(text);
  });

  test.each([...ENTRIES])("has every value that %s exports at run time", async (entry, file) => {
    const values = api.filter((member) => member.entry === entry && member.kind !== "type");
    const names = values.map(({ name }) => name).filter((name) => !/^Tensor[.[]/.test(name));
    expect(names.sort()).toEqual(Object.keys(await import(file)).sort());
  });

  test("lists only members that a tensor has", () => {
    const names = api.flatMap(({ name }) => /^Tensor\.(\w+)$/.exec(name)?.[1] ?? []);
    expect(names).toContain("matmul");
    expect(names.filter((name) => !(name in shapewise.zeros([1])))).toEqual([]);
  });

  test("finds options behind the types that check them", () => {
    const options = (name: string) => find(name).fields.map((field) => field.name);
    expect(options("Tensor.var").sort()).toEqual(["correction", "keepdim"]);
    expect(options("Tensor.add")).toEqual(["out"]);
  });

  test("shows the calls that compile, by the names of their parameters", () => {
    expect(find("zeros").usage).toEqual(["zeros(shape, options?)"]);
    expect(find("Tensor.reshape").usage).toEqual(["x.reshape(shape)"]);
  });
});

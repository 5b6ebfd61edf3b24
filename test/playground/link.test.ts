import fc from "fast-check";
import { expect, it } from "vitest";
import { fragmentFor, readFragment } from "../../playground/src/link.js";
import released from "../browser/fixtures/links-4f2a49d.json" with { type: "json" };

const examples = [{ name: "first", title: "First", code: "// first" }];
const read = (fragment: string) => readFragment(fragment, examples);
const fragment = fragmentFor(released.links[2].code, examples);
const cutsOf = (whole: string) =>
  Array.from({ length: whole.length - 2 }, (_, end) => whole.slice(0, end + 2));

it("gives back any code", () => {
  const isKept = (code: string) => read(fragmentFor(code, examples))?.code === code;
  fc.assert(fc.property(fc.string({ unit: "binary" }), isKept), { seed: 1, examples: [["\ufeff1"], [""]] });
});

it("keeps to version 2 of the format", () => {
  expect(fragmentFor("console.log(1);", examples)).toBe("#v2=Y29uc29sZS5sb2coMSk7.7f2b5c8f");
});

it("refuses every cut of a link", () => {
  expect([...cutsOf(fragment), ...cutsOf("#example=first")].filter(read)).toEqual([]);
});

it("refuses every change or loss of one character", () => {
  const replacements = ["", ..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.=%"];
  const changed = [...fragment].flatMap((_, at) =>
    replacements.map((other) => fragment.slice(0, at) + other + fragment.slice(at + 1)),
  );
  expect(changed.filter((each) => each !== fragment && read(each))).toEqual([]);
});

it.each([".", ",", ")."])("ignores a %s that came with the link from a sentence", (ending) => {
  expect(read(fragment + ending)?.code).toBe(released.links[2].code);
});

it.each(released.links)("reads the link %# of 4f2a49d", ({ fragment, code }) => {
  expect(read(fragment)).toEqual({ code, kind: "unchecked" });
});

it("refuses most cuts of a link of 4f2a49d: all but those that it could have made whole", () => {
  const cuts = cutsOf(released.links[0].fragment);
  const accepted = cuts.filter(read);
  expect(accepted.map((cut) => `#code=${Buffer.from(read(cut)!.code).toString("base64url")}`)).toEqual(
    accepted,
  );
  expect(accepted.length).toBeLessThan(cuts.length / 2);
});

// Seeded draws, ranges and printed text.
import { randint } from "shapewise";
import { expect, test } from "vitest";
import { familyOf, readGroup } from "./cases.js";
import { build, buildInputs, compile } from "./evaluate.js";
import { assertMatches } from "./replay.js";

/** The text up to the last element, after which shapewise and PyTorch say different things. */
const printed = (x) => x.toString().replace(/,\s+shape=.*$/, "");

const all = readGroup("exact");
const evaluate = await compile(all, { printed });

test.each(all)("$id $ts", (checked) => {
  const result = evaluate(checked, buildInputs(checked));
  if (checked.expect === undefined) expect(result).toBe(checked.text);
  // Normal draws pass through log, sin and cos, whose last digit depends on the maths library.
  else if (familyOf(checked) === "normal_draws") {
    assertMatches(result, checked.expect, (dtype) => (dtype === "float32" ? 1e-6 : 1e-14));
  } else expect(result.toJSON()).toEqual(build(checked.expect).toJSON());
  if (checked.next !== undefined) expect(randint(10 ** 6, []).item()).toBe(checked.next);
});

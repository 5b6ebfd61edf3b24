import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { plotPoints } from "../../examples/support/plot.js";

test("a scatter plot has a dot for each point and a colour for each name, which stays text", () => {
  const groups = {
    "<b>low</b>": [
      [0, 0],
      [1, 2],
    ],
    high: [[4, 1]],
  };
  const { document } = parseHTML(plotPoints("Spread", ["width", "height"], groups));
  const dots = [...document.querySelectorAll("circle")];
  const [first, second, third] = dots.map((dot) => Number(dot.getAttribute("cx")));
  expect((third - first) / (second - first)).toBeCloseTo(4);
  expect(dots.map((dot) => dot.getAttribute("fill"))).toEqual(["#0072b2", "#0072b2", "#d55e00"]);
  expect([...document.querySelectorAll("text")].map((text) => text.textContent)).toEqual(
    expect.arrayContaining(["Spread", "width", "height", "● <b>low</b>", "● high"]),
  );
});

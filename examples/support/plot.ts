// Charts as SVG files, drawn by Observable Plot.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** Told apart by the colour-blind too. Beyond these, Plot's own ten are used. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];

/** One point of a series. */
interface Point {
  readonly name: string;
  readonly x: number;
  readonly y: number;
}

/** A line chart of losses against steps, with one line for each name. */
export function plotLosses(title: string, curves: Record<string, readonly number[]>): string {
  const points = Object.entries(curves).flatMap(([name, losses]) =>
    losses.map((y, step) => ({ name, x: step + 1, y })),
  );
  const lines = Plot.line(points, { x: "x", y: "y", stroke: "name", strokeWidth: 2 });
  return draw(title, ["step", "loss"], points, [Plot.ruleY([0]), lines]);
}

/** A scatter plot of `[x, y]` pairs, with one colour for each name. */
export function plotPoints(
  title: string,
  axes: readonly [x: string, y: string],
  groups: Record<string, readonly (readonly number[])[]>,
): string {
  const points = Object.entries(groups).flatMap(([name, pairs]) =>
    pairs.map(([x = NaN, y = NaN]) => ({ name, x, y })),
  );
  return draw(title, axes, points, [Plot.dot(points, { x: "x", y: "y", fill: "name", r: 3, opacity: 0.7 })]);
}

function draw(
  title: string,
  axes: readonly [x: string, y: string],
  points: readonly Point[],
  marks: Plot.Markish[],
): string {
  const names = [...new Set(points.map(({ name }) => name))];
  // Plot's own title and legend are HTML, which an SVG file cannot hold.
  const legend = names.map((name, index) =>
    Plot.text([`● ${name}`], {
      frameAnchor: "top-right",
      textAnchor: "start",
      dx: 16,
      dy: 20 * index,
      fill: () => name,
    }),
  );
  const chart = Plot.plot({
    document: parseHTML("<html></html>").document,
    width: 820,
    height: 440,
    margin: 52,
    marginLeft: 64,
    marginRight: 48 + 7 * Math.max(...names.map(({ length }) => length)),
    x: { label: axes[0], labelAnchor: "center", labelArrow: "none", nice: true },
    y: { label: axes[1], labelAnchor: "center", labelArrow: "none", nice: true, grid: true },
    color: names.length > COLOURS.length ? { domain: names } : { domain: names, range: COLOURS },
    marks: [
      marks,
      legend,
      Plot.text([title], { frameAnchor: "top-left", dy: -36, fontSize: 16, fontWeight: "bold" }),
    ],
  });
  chart.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  chart.setAttribute("font-size", "13");
  chart.setAttribute("style", "background: white");
  return `${chart.outerHTML}\n`;
}

// Draws each workload's speed relative to the best peer, as bars from 1× on a logarithmic scale.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

const TITLE = "Speed relative to the best JavaScript peer, results freed";
const COLOURS = ["#8fb8de", "#1f5fa8"];

const above = (text, options) => Plot.text([text], { facet: "super", frameAnchor: "top-left", ...options });

/** Each row has a ratio for each of `settings`. */
export function chart(rows, settings) {
  const bars = rows.flatMap(({ label, ratios }) =>
    settings.map((setting, index) => ({ label, setting, ratio: ratios[index] })),
  );
  const place = { fy: "label", y: "setting" };
  const figure = Plot.plot({
    document: parseHTML("<html></html>").document,
    width: 880,
    height: 104 + 30 * rows.length,
    marginTop: 74,
    marginLeft: 310,
    marginRight: 50,
    x: { type: "log", base: 2, nice: true, label: null },
    y: { domain: settings, axis: null, padding: 0.05 },
    fy: { domain: rows.map(({ label }) => label), axis: "left", label: null, padding: 0.25 },
    color: { domain: settings, range: COLOURS },
    marks: [
      Plot.gridX({ insetTop: -4, insetBottom: -4 }),
      Plot.ruleX([1], { insetTop: -4, insetBottom: -4 }),
      Plot.axisX({ tickFormat: (ratio) => `${ratio}×` }),
      Plot.barX(bars, { ...place, x1: 1, x2: "ratio", fill: "setting" }),
      Plot.text(bars, {
        ...place,
        x: ({ ratio }) => Math.max(1, ratio),
        text: ({ ratio }) => `${ratio.toFixed(1)}×`,
        textAnchor: "start",
        dx: 4,
        fontSize: 10,
      }),
      // Plot's own title and legend are HTML, which an SVG file cannot hold.
      above(TITLE, { dy: -60, fontSize: 15, fontWeight: "bold" }),
      settings.map((setting, index) => [
        above("■", { dx: 130 * index, dy: -32, fill: COLOURS[index] }),
        above(setting, { dx: 130 * index + 16, dy: -32 }),
      ]),
    ],
  });
  figure.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  figure.setAttribute("font-size", "13");
  figure.setAttribute("style", "background: white");
  return `${figure.outerHTML}\n`;
}

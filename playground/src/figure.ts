// Puts a heat map on the page.
import { element } from "./dom.js";
import type { HeatMap, Picture } from "./messages.js";

function canvasOf({ columns, pixels }: Picture): HTMLCanvasElement {
  const image = new ImageData(pixels, columns);
  const canvas = Object.assign(element("canvas", ""), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function drawHeatMap({ pictures, width, height, label, legend, note }: HeatMap): HTMLElement {
  const planes = pictures.map((picture) => {
    const canvas = Object.assign(canvasOf(picture), { role: "img", ariaLabel: label });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    return canvas;
  });
  const scale = legend
    ? [element("span", "low", legend.low), canvasOf(legend.ramp), element("span", "high", legend.high)]
    : [];
  return element(
    "figure",
    "heat-map",
    element("div", "planes", ...planes),
    element("figcaption", "", ...scale, element("span", "", note)),
  );
}

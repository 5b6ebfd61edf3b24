// Shows what a run prints. Nothing from the worker is ever read as markup.
import { byId, element } from "./dom.js";
import { drawHeatMap } from "./figure.js";
import type { Printed } from "./messages.js";

/** The values of a tensor that has a heat map start folded if they take more lines than this. */
const MOST_OPEN_LINES = 6;

const output = byId("output", HTMLElement);

/** The output stays at its start, unless the reader scrolls to its end or there is an error to see. */
let isFollowing = false;

output.onscroll = () => {
  isFollowing = output.scrollTop > 0 && output.scrollHeight - output.scrollTop - output.clientHeight < 4;
};

function render(printed: Printed): HTMLElement {
  if (printed.kind !== "tensor") return element("pre", printed.kind, printed.text);
  const { title, text, heatMap } = printed;
  const values = element("details", "", element("summary", "", title), element("pre", "", text));
  values.open = !heatMap || text.split("\n").length <= MOST_OPEN_LINES;
  return element("div", "tensor", values, heatMap ? drawHeatMap(heatMap) : "");
}

export function printNode(node: HTMLElement, isError: boolean): void {
  output.append(node);
  if (isFollowing || isError) output.scrollTop = output.scrollHeight;
}

export function print(printed: Printed): void {
  printNode(render(printed), printed.kind === "error");
}

export function clearOutput(): void {
  isFollowing = false;
  output.replaceChildren();
}

/** On a small screen the output is below the fold. */
export function revealOutput(): void {
  output.scrollIntoView({ block: "nearest" });
}

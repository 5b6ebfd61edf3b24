const [WIDTH, HEIGHT] = [720, 420];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, WIDTH - 24, 48, HEIGHT - 52];
const COLOURS = ["#0072b2", "#d55e00", "#009e73"];

/** Round values from 0 to at least `highest`, about five of them. */
function ticks(highest: number): number[] {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const gap = power * ([1, 2, 5].find((factor) => factor * power * 5 >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / gap) + 1 }, (_, index) =>
    Number((index * gap).toPrecision(6)),
  );
}

function text(content: string | number, x: number, y: number, style: string): string {
  return `<text x="${x}" y="${y}" dominant-baseline="middle" ${style}>${content}</text>`;
}

/** An SVG line chart of losses against steps, with one line for each name. */
export function plotLosses(title: string, curves: Record<string, readonly number[]>): string {
  const stepTicks = ticks(Math.max(...Object.values(curves).map((losses) => losses.length)));
  const lossTicks = ticks(Math.max(...Object.values(curves).flat()));
  const xOf = (step: number): number => LEFT + ((RIGHT - LEFT) * step) / Math.max(...stepTicks);
  const yOf = (loss: number): number => BOTTOM - ((BOTTOM - TOP) * loss) / Math.max(...lossTicks);

  const axes = [
    ...lossTicks.map(
      (loss) => `<path d="M${LEFT} ${yOf(loss)}H${RIGHT}" stroke="${loss ? "#e4e4e4" : "#555"}"/>`,
    ),
    ...lossTicks.map((loss) => text(loss, LEFT - 8, yOf(loss), 'text-anchor="end"')),
    ...stepTicks.map((step) => text(step, xOf(step), BOTTOM + 16, 'text-anchor="middle"')),
    text("step", (LEFT + RIGHT) / 2, BOTTOM + 38, 'text-anchor="middle"'),
    text("loss", -(TOP + BOTTOM) / 2, 18, 'text-anchor="middle" transform="rotate(-90)"'),
    text(title, LEFT, 22, 'font-size="16" font-weight="bold"'),
  ];
  const lines = Object.entries(curves).flatMap(([name, losses], index) => {
    const colour = COLOURS[index % COLOURS.length];
    const points = losses.map((loss, step) => `${xOf(step + 1).toFixed(1)},${yOf(loss).toFixed(1)}`);
    return [
      `<polyline points="${points.join(" ")}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      text(name, RIGHT, TOP + 20 * (index + 1), `text-anchor="end" fill="${colour}"`),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...axes,
    ...lines,
    "</svg>\n",
  ].join("\n");
}

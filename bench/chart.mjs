// Draws each workload's speed relative to the best peer, as bars from 1× on a logarithmic scale.

const [WIDTH, LEFT, RIGHT, TOP, ROW, BAR] = [880, 310, 50, 74, 30, 11];
const COLOURS = ["#8fb8de", "#1f5fa8"];

export function chart(rows, cores) {
  const logs = rows.flatMap(({ ratios }) => ratios.slice(0, 2).map(Math.log2));
  const [lowest, highest] = [Math.floor(Math.min(0, ...logs)), Math.ceil(Math.max(1, ...logs))];
  const xOf = (ratio) =>
    Math.round(LEFT + ((Math.log2(ratio) - lowest) / (highest - lowest)) * (WIDTH - LEFT - RIGHT));
  const bottom = TOP + rows.length * ROW;

  const legend = ["1 thread", `default (${cores} cores)`].map(
    (name, series) =>
      `<rect x="${LEFT + 100 * series}" y="40" width="12" height="12" fill="${COLOURS[series]}"/>` +
      `<text x="${LEFT + 100 * series + 18}" y="51">${name}</text>`,
  );
  const grid = Array.from({ length: highest - lowest + 1 }, (_, step) => 2 ** (lowest + step)).map(
    (ratio) =>
      `<path d="M${xOf(ratio)} ${TOP - 8}V${bottom}" stroke="${ratio === 1 ? "#444" : "#ddd"}"/>` +
      `<text x="${xOf(ratio)}" y="${bottom + 16}" text-anchor="middle">${ratio}×</text>`,
  );
  const bars = rows.flatMap(({ label, ratios }, row) => [
    `<text x="${LEFT - 12}" y="${TOP + row * ROW + 15}" text-anchor="end">${label}</text>`,
    ...COLOURS.map((colour, series) => {
      const [from, to] = [xOf(Math.min(1, ratios[series])), xOf(Math.max(1, ratios[series]))];
      const y = TOP + row * ROW + series * BAR;
      return (
        `<rect x="${from}" y="${y}" width="${to - from}" height="${BAR - 1}" fill="${colour}"/>` +
        `<text x="${to + 4}" y="${y + 9}" font-size="10">${ratios[series].toFixed(1)}×</text>`
      );
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 30}" font-family="sans-serif" font-size="13" fill="#222">`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${LEFT}" y="26" font-size="15" font-weight="bold">Speed relative to the best JavaScript peer, results freed</text>`,
    ...legend,
    ...grid,
    ...bars,
    "</svg>\n",
  ].join("\n");
}

// Turns the measurements into the text that the terminal shows and docs/performance.md holds.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { chart } from "./chart.mjs";
import { ALL_THREADS, ONE_THREAD, OURS, PEERS } from "./contenders.mjs";
import { NETWORKS } from "./networks.mjs";
import { figure, table } from "./table.mjs";
import { TINY_ADD } from "./workloads.mjs";

const PAGE = new URL("../docs/performance.md", import.meta.url);
const CHART = new URL("../docs/performance.svg", import.meta.url);
const WRITTEN_PART = /(<!-- npm run bench -- --write -->)[^]*(<!-- end -->)/;

const times = (ratio) => `${ratio.toFixed(2)}×`;

/** For each row that shapewise ran, how many times faster than the best peer it was in each of its settings. */
function speedups({ rows }) {
  return rows
    .filter(({ best }) => best[ONE_THREAD.name] !== undefined)
    .map(({ label, best }) => {
      const [peer] = PEERS.map(({ name }) => name).sort(
        (one, other) => (best[one] ?? Infinity) - (best[other] ?? Infinity),
      );
      return { label, peer, ratios: OURS.map(({ name }) => best[peer] / best[name]) };
    });
}

function speedupTable(results) {
  const all = speedups(results);
  // Only one peer runs the whole networks, so they stay out of the mean.
  const networks = all.filter((row) => NETWORKS.some(({ label }) => label === row.label));
  const rows = all.filter((row) => !networks.includes(row));
  const line = ({ label, peer, ratios }) => [label, peer, ...ratios.map(times)];
  const means = OURS.map((_, column) =>
    Math.exp(rows.reduce((total, { ratios }) => total + Math.log(ratios[column]), 0) / rows.length),
  );
  return table(
    [
      "Speed relative to the best peer",
      "Best peer",
      "1 thread",
      "Default",
      "1 thread, nothing freed",
      "Default, nothing freed",
    ],
    [
      ...rows.map(line),
      ...(rows.length > 1 ? [["Geometric mean of the above", "", ...means.map(times)]] : []),
      ...networks.map(line),
    ],
  );
}

function timeTable({ rows, pytorch }) {
  const columns = [[ONE_THREAD, ALL_THREADS], OURS.slice(2), ...PEERS.map((peer) => [peer]), pytorch].filter(
    (group) => group.length > 0,
  );
  const heading = (group) => (group.length === 1 ? group[0].name : `${group[1].name} (1 thread / default)`);
  return table(
    ["Milliseconds", ...columns.map(heading)],
    rows.map(({ label, best }) => {
      const [unit, scale] = label === TINY_ADD.label ? [", µs", 1000] : ["", 1];
      const cell = (group) => group.map(({ name }) => figure(best[name] && best[name] * scale)).join(" / ");
      return [label + unit, ...columns.map(cell)];
    }),
  );
}

function otherTables({ firstResults, unfreed, unfreedSteps, scaling }) {
  if (firstResults.length === 0) return [];
  const names = [ALL_THREADS, ...PEERS].map(({ name }) => name);
  return [
    table(
      ["Import and first result, ms", ...names],
      firstResults.map(({ label, best }) => [label, ...names.map((name) => figure(best[name]))]),
    ),
    table(
      [`${unfreedSteps} additions of 1M in one loop, nothing freed`, "ms each", "Peak MB"],
      unfreed.map(({ name, perStep, peakMegabytes }) => [name, figure(perStep), figure(peakMegabytes)]),
    ),
    scaling,
  ];
}

export function report(results) {
  const versions = [...PEERS, ...results.pytorch]
    .filter(({ version }) => version)
    .map(({ name, version }) => `${name} ${version}`);
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
  const setting = `Measured on ${machine}, in \`float32\`, best of ${results.rounds}.\nPeers: ${versions.join(", ")}.`;
  return [setting, speedupTable(results), timeTable(results), ...otherTables(results)].join("\n\n");
}

export function writeDocs(results) {
  const page = readFileSync(PAGE, "utf8");
  if (!WRITTEN_PART.test(page))
    throw new Error("docs/performance.md has lost the comments that mark its tables");
  writeFileSync(
    PAGE,
    page.replace(WRITTEN_PART, (_, start, end) => `${start}\n\n${report(results)}\n\n${end}`),
  );
  writeFileSync(CHART, chart(speedups(results), availableParallelism()));
}

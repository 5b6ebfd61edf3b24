// Times a CSV file on its way to features, against papaparse alone. Run it with: npx tsx bench/tables.ts
// Each measurement gets a process of its own, so that none pays for another's garbage.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { Preprocessor, readCsv } from "shapewise/data";

const NUMERIC = ["a", "b", "c", "d", "e", "f", "g", "h"];
const CITIES = ["Seoul", "Busan", "Incheon", "Daegu", "Jeju"];
const RUNS = 3;

/** Eight numeric columns, from whole numbers to full precision, with a few gaps, and two categorical ones. */
function makeCsv(rows: number): string {
  let state = 1;
  const next = (): number => (state = (state * 48271) % 2147483647) / 2147483647;
  const lines = [[...NUMERIC, "city", "sold"].join(",")];
  for (let row = 0; row < rows; row++) {
    const numbers = NUMERIC.map((_, column) =>
      next() < 0.01 ? "" : (next() * 1000 - 100).toFixed(2 * column),
    );
    lines.push(
      [...numbers, CITIES[Math.floor(next() * CITIES.length)], next() < 0.5 ? "yes" : "no"].join(","),
    );
  }
  return lines.join("\n");
}

/** Prints the elapsed and the processor milliseconds, and the peak megabytes of one contender. */
async function measure(contender: string, path: string): Promise<void> {
  // papaparse is timed on text that is already in memory, and leaves every cell a string.
  const text = contender === "papaparse" ? readFileSync(path, "utf8") : undefined;
  const [start, usedBefore] = [performance.now(), process.cpuUsage()];
  if (text !== undefined) Papa.parse(text);
  else {
    const table = await readCsv(path);
    Preprocessor.fit(table, { numeric: NUMERIC, categorical: ["city", "sold"] }).transform(table);
  }
  const { user, system } = process.cpuUsage(usedBefore);
  console.log(
    `${performance.now() - start} ${(user + system) / 1000} ${process.resourceUsage().maxRSS / 1000}`,
  );
}

function bestOf(contender: string, path: string): { ms: number; cpuMs: number; megabytes: number } {
  const runs = Array.from({ length: RUNS }, () => {
    const output = execFileSync(process.execPath, [...process.execArgv, process.argv[1], contender, path]);
    const [ms, cpuMs, megabytes] = String(output)
      .split(" ")
      .map((figure) => Math.round(Number(figure)));
    return { ms, cpuMs, megabytes };
  });
  return runs.sort((left, right) => left.ms - right.ms)[0];
}

function compare(): void {
  const folder = mkdtempSync(join(tmpdir(), "shapewise-"));
  const path = join(folder, "table.csv");
  try {
    const results = [250_000, 500_000, 1_000_000].map((rows) => {
      writeFileSync(path, makeCsv(rows));
      const [theirs, ours] = [bestOf("papaparse", path), bestOf("shapewise", path)];
      return {
        rows,
        "papaparse ms": theirs.ms,
        "read, fit, transform ms": ours.ms,
        ratio: Number((ours.ms / theirs.ms).toFixed(2)),
        "papaparse CPU ms": theirs.cpuMs,
        "shapewise CPU ms": ours.cpuMs,
        "papaparse MB": theirs.megabytes,
        "shapewise MB": ours.megabytes,
      };
    });
    console.table(results);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv.length > 2) await measure(process.argv[2], process.argv[3]);
else compare();

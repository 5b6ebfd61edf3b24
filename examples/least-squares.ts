// Least squares and principal components on the Palmer penguins. Run it with:
//
//   npx tsx examples/least-squares.ts
//
// They were measured by Kristen Gorman, Tony Williams and William Fraser at Palmer Station, Antarctica.
import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { cat, minus, ones, type Tensor } from "shapewise";
import { readCsv } from "shapewise/data";
import { inv, lstsq, svd } from "shapewise/linalg";
import { plotPoints } from "./support/plot.js";

const MEASURES = ["culmen_length_mm", "culmen_depth_mm", "flipper_length_mm", "body_mass_g"] as const;

/** Ordinary least squares, with the intercept as the first coefficient. */
function regress<Rows extends number, Inputs extends number>(
  inputs: Tensor<[Rows, Inputs], "float64">,
  target: Tensor<[Rows], "float64">,
) {
  const design = cat([ones([inputs.size(0), 1], { dtype: "float64" }), inputs], 1);
  const { solution, residuals } = lstsq(design, target);
  const variance = residuals.div(minus(design.size(0), design.size(1)));
  return {
    coefficients: solution,
    standardErrors: inv(design.T.matmul(design)).diagonal().mul(variance).sqrt(),
    rSquared: 1 - residuals.item() / target.sub(target.mean()).square().sum().item(),
  };
}

/** The principal components of the standardised columns. */
function principalComponents<Rows extends number, Columns extends number>(
  data: Tensor<[Rows, Columns], "float64">,
) {
  const standardised = data.sub(data.mean(0)).div(data.std(0));
  const { S, Vh } = svd(standardised, { fullMatrices: false });
  // A component's sign is free. Let each grow with the first column.
  const loadings = Vh.T.mul(Vh.select(1, 0).sign());
  return { scores: standardised.matmul(loadings), shares: S.square().div(S.square().sum()) };
}

const file = createRequire(import.meta.url).resolve("@observablehq/sample-datasets/penguins.csv");
const penguins = (await readCsv(file)).dropMissing(MEASURES);
const measures = penguins.toTensor(MEASURES, { dtype: "float64" });

const { coefficients, standardErrors, rSquared } = regress(measures.slice(":", ":3"), measures.select(1, 3));
console.log(`Body mass in grams, from ${penguins.rowCount} penguins (R² = ${rSquared.toFixed(3)}):`);
["intercept", ...MEASURES.slice(0, 3)].forEach((name, index) => {
  const [estimate, error] = [coefficients, standardErrors].map((each) =>
    each.select(0, index).item().toFixed(2),
  );
  console.log(`  ${name.padEnd(18)} ${estimate?.padStart(9)} ± ${error}`);
});

const { scores, shares } = principalComponents(measures);
const percentages = shares.toArray().map((share) => `${(100 * share).toFixed(1)}%`);
console.log(`Each component's share of the variance: ${percentages.join(", ")}`);

const [points, species] = [scores.slice(":", ":2").toArray(), penguins.text("species")];
const groups = Object.fromEntries(
  [...new Set(species)].map((name) => [name, points.filter((_, row) => species[row] === name)]),
);
const picture = "output/penguin-components.svg";
await mkdir("output", { recursive: true });
await writeFile(
  picture,
  plotPoints(
    "Palmer penguins: principal components of four body measures",
    [`first component (${percentages[0]})`, `second component (${percentages[1]})`],
    groups,
  ),
);
console.log(`The picture is in ${picture}`);

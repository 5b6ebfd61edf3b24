// Heat maps, as they are drawn.
import { expect, it } from "vitest";
import { page, run, text } from "./visitor.js";

const [BLUE, ORANGE, WHITE, GREY] = ["22,62,168", "204,88,16", "250,250,252", "128,128,128"];

/** Logs a tensor, and gives the colours of its first picture, row by row, and its caption. */
async function draw(expression: string) {
  await run(
    `import { arange, cat, eye, full, ones, tensor, zeros } from "shapewise"; console.log(${expression});`,
  );
  const { rows, width, height } = await page.$eval(".planes canvas", (canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
    const colorAt = (cell: number) => data.slice(4 * cell, 4 * cell + 3).join();
    const rowAt = (row: number) =>
      Array.from({ length: canvas.width }, (_, column) => colorAt(row * canvas.width + column));
    const rows = Array.from({ length: canvas.height }, (_, row) => rowAt(row));
    return { rows, width: canvas.clientWidth, height: canvas.clientHeight };
  });
  // With less than a pixel each, some cells would not be seen.
  expect(width).toBeGreaterThanOrEqual(rows[0].length);
  expect(height).toBeGreaterThanOrEqual(rows.length);
  return {
    rows,
    range: (await text(".low, .high")).replace("\n", " to "),
    caption: await text("figcaption"),
  };
}

it("paints a matrix by the sign and size of its elements", async () => {
  const { rows, range, caption } = await draw("tensor([[2, 0], [-2, NaN]]).T");
  expect(rows.flat()).toEqual([BLUE, ORANGE, WHITE, GREY]);
  expect(range).toBe("-2 to 2");
  expect(caption).toContain("grey is NaN or infinite (1 of 4 values)");
});

it.each([
  ["eye(300).flip(1)", BLUE],
  ["eye(1001).flip(1).expand([3, 1001, 1001])", BLUE],
  ["ones([1000, 1000]).sub(eye(1000).flip(1))", WHITE],
])("shows the thin line of %s", async (expression, color) => {
  const { rows, range } = await draw(expression);
  expect(range).toBe("0 to 1");
  const counts = rows.map((row) => row.filter((cell) => cell === color).length);
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(1);
  expect(Math.max(...counts)).toBeLessThanOrEqual(2);
  expect([rows[0].at(-1), rows.at(-1)![0]]).toEqual([color, color]);
});

it("shows NaN in every other row, on a narrow screen too", async () => {
  await page.setViewport({ width: 320, height: 568 });
  const { rows, caption } = await draw("tensor([[0], [NaN]]).repeat([150, 2])");
  expect(caption).toContain("grey is NaN or infinite (300 of 600 values)");
  expect(rows).toEqual(Array.from({ length: 300 }, (_, row) => Array(2).fill(row % 2 ? GREY : WHITE)));
  await draw("eye(440).narrow(0, 0, 100)");
  await page.setViewport({ width: 1280, height: 640 });
});

it.each(["NaN", "-Infinity"])("shows one %s among a million values", async (value) => {
  const { rows, range, caption } = await draw(
    `cat([arange(777).to("float32"), tensor([${value}]), zeros([999222])]).reshape([1000, 1000])`,
  );
  expect([range, rows.flat().filter((cell) => cell === GREY).length]).toEqual(["0 to 776", 1]);
  expect(caption).toContain("(1 of 1000000 values)");
});

it("takes the range and the note from the matrices that it does not draw, too", async () => {
  const { range, caption } = await draw("cat([zeros([19, 1, 2]), tensor([[[9, NaN]]])])");
  expect(range).toBe("0 to 9");
  expect(caption).toMatch(/the first 12 of 20 matrices.*1 of 40 values/);
});

it.each([
  ["tensor([[2020, 2021], [2024, 2025]])", "2020 to 2025", 4],
  ['tensor([[-123456, -123457]], { dtype: "int64" })', "-123457 to -123456", 2],
  ["tensor([[1.0001, 1.0002, 1.0004]])", "1.0001 to 1.0004", 3],
  ['tensor([[-1.5e308, 0, 1.5e308]], { dtype: "float64" })', "-1.5e+308 to 1.5e+308", 3],
  ["full([2, 2], 0.1)", "0.1 to 0.1", 1],
  ["full([2, 2], NaN)", "", 1],
])("tells the values of %s apart", async (expression, ends, shades) => {
  const { rows, range } = await draw(expression);
  expect([range, new Set(rows.flat()).size]).toEqual([ends, shades]);
});

// The playground in a real Chromium, against the built package.
// To renew the README's picture: SCREENSHOT=docs/playground.png npm run test:browser -- playground
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Browser, Page } from "playwright-core";
import type { PreviewServer } from "vite";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { buildPlayground } from "../../playground/build.js";
import { servePlayground } from "../../playground/serve.js";
import { launchChromium } from "./chromium.js";

const PATIENCE = 90_000;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-playground-"));
const pageErrors: Error[] = [];
const requests: string[] = [];
let server: PreviewServer;
let browser: Browser;
let page: Page;
let home: string;

beforeAll(async () => {
  await buildPlayground(folder);
  server = await servePlayground(folder, 0);
  home = server.resolvedUrls!.local[0];
  browser = await launchChromium();
  const context = await browser.newContext({
    viewport: { width: 1280, height: 620 },
    deviceScaleFactor: process.env.SCREENSHOT ? 1.5 : 1,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(PATIENCE);
  context.on("request", (request) => requests.push(request.url()));
  page = await context.newPage();
  page.on("pageerror", (error) => pageErrors.push(error));
  await page.goto(home);
});

afterEach(() => expect(pageErrors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  fs.rmSync(folder, { recursive: true });
});

const text = async (selector: string) => (await page.innerText(selector)).replaceAll("\u00a0", " ");
const eventually = (selector: string) =>
  expect.poll(() => text(selector), { timeout: PATIENCE, interval: 200 });
const linkTo = (code: string) => `${home}#code=${Buffer.from(code).toString("base64url")}`;

/** Follows a link without reloading, and waits until the page has seen it. */
async function open(url: string) {
  await page.evaluate(
    (href) =>
      new Promise((resolve) => {
        if (location.href === href) resolve(undefined);
        addEventListener("hashchange", () => resolve(undefined), { once: true });
        location.href = href;
      }),
    url,
  );
}

async function run() {
  await page.click("#run");
  await eventually("#status").toMatch(/Finished|Failed/);
  return text("#output");
}

async function append(code: string) {
  await page.click("#editor");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(code);
}

it("shows shapes as inlay hints, and errors as they are typed", async () => {
  await eventually("#verdict").toBe("No errors");
  await eventually(".view-lines").toMatch(/hidden\s*\[2, 4, 20\][^]*strongest\s*\[8\] int64/);
  await append("hidden.reshape([3, 3]);");
  await eventually("#verdict").toBe("1 error");
  expect(await text("#problems")).toMatch(/^line 18\s+reshape: .*\[2, 4, 20\]/);
  await page.locator(".squiggly-error").waitFor();
});

it("refuses to index a tensor like an array", async () => {
  await append("\nhidden[0];");
  await eventually("#problems").toContain("line 19");
});

it("completes a tensor's methods", async () => {
  await append("\nhidden.logS");
  await page.keyboard.press("Control+Space");
  await eventually(".suggest-widget").toContain("logSoftmax");
  await page.keyboard.press("Escape");
});

it("keeps the code in the URL, through a change of example and a reload", async () => {
  await open(linkTo("// größe 形状\n"));
  await append("const kept = 1;");
  const link = linkTo("// größe 形状\nconst kept = 1;");
  await expect.poll(() => page.url(), { timeout: PATIENCE }).toBe(link);
  await page.click("#share");
  await eventually("#share").toBe("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await page.selectOption("#examples", "attention");
  await eventually(".view-lines").toContain("rearrange");
  await page.goBack();
  await eventually(".view-lines").toContain("const kept");
  await page.reload();
  await eventually(".view-lines").toContain("größe 形状");
});

it("finds the planted bug, in the same words when compiling and running", async () => {
  const message = "matmul: inner sizes differ (16 and 12): [12, 16] @ [12, 16]";
  await open(`${home}#example=planted-bug`);
  await eventually("#verdict").toBe("1 error");
  expect(await text("#problems")).toContain(message);
  expect(await run()).toContain(`ShapeError: ${message}`);

  const source = fs.readFileSync(
    new URL("../../playground/examples/planted-bug.ts", import.meta.url),
    "utf8",
  );
  await open(linkTo(source.replace("matmul(key)", "matmul(key.mT)")));
  await eventually("#verdict").toBe("No errors");
  expect(await run()).toContain("[12, 12] float32");
});

it.each([
  ["shapes", /\[-4\., -3\., -2\., -1\.\]/],
  ["broadcasting", /\[2, 96, 192\] float32/],
  ["training", /accuracy (9\d|100)%/],
  ["attention", /\[4, 8, 8\] float32/],
])("compiles and runs the example %s", async (name, printed) => {
  await open(`${home}#example=${name}`);
  await eventually("#verdict").toMatch(/error/);
  expect(await text("#problems")).toBe("");
  expect(await run()).toMatch(printed);
  expect(await text("#status")).toContain("Finished");
});

it("follows generic sizes in its hints", async () => {
  await open(`${home}#example=attention`);
  await eventually(".view-lines").toMatch(/scores\s*\[4, T, T\]/);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

it("paints a matrix by the sign and size of its elements", async () => {
  await open(linkTo('import { tensor } from "shapewise"; console.log(tensor([[2, 0], [-2, NaN]]).T);'));
  expect(await run()).toContain("grey is NaN or infinite");
  const pixels = await page.$eval(".planes canvas", (canvas: HTMLCanvasElement) =>
    canvas.getContext("2d")!.getImageData(0, 0, 2, 2).data.join(),
  );
  const [blue, orange, white, grey] = ["22,62,168", "204,88,16", "250,250,252", "128,128,128"];
  expect(pixels).toBe([blue, orange, white, grey].map((color) => `${color},255`).join());
});

it("prints empty, large and nested values, and has the other entries", async () => {
  await open(
    linkTo(`import { tensor, zeros } from "shapewise";
      import { parseCsv } from "shapewise/data";
      import { encodeNpz, loadNpz } from "shapewise/io";
      import { assertClose } from "shapewise/testing";
      assertClose((await loadNpz(encodeNpz({ x: tensor([1]) }, { compress: true }))).x, [1]);
      console.log(zeros([0, 3]), zeros([20, 600, 2]), { rows: [parseCsv("a,b\\n1,2").rowCount, 2n] });`),
  );
  expect(await run()).toMatch(
    /\[0, 3\] float32[^]*the first 12 of 20 matrices, 1 row in 3[^]*{ rows: \[1, 2n\] }/,
  );
  await eventually("#verdict").toBe("No errors");
});

it("has needed nothing but its own files", () => {
  expect(requests).toContain(`${home}language.worker.js`);
  expect(requests.filter((url) => !url.replace("blob:", "").startsWith(home))).toEqual([]);
});

it("runs code from a link only when Run is pressed, and prints markup as text", async () => {
  const markup = "<b>bold</b><img src=x>";
  await open(linkTo(`console.log("${markup}"); throw new Error("${markup}");`));
  await page.reload();
  await eventually("#verdict").toBe("No errors");
  expect(await text("#notice")).toContain("only when you press Run");
  expect([await text("#output"), await text("#status")]).toEqual(["", ""]);

  expect(await run()).toBe(`${markup}\nError: ${markup}`);
  expect(await page.locator("#output b, #output img").count()).toBe(0);
});

it("keeps running code from fetching another origin", async () => {
  const other = await servePlayground(folder, 0);
  let visits = 0;
  other.httpServer.on("request", () => visits++);
  await open(linkTo(`await fetch("${other.resolvedUrls!.local[0]}", { mode: "no-cors" });`));
  const output = await run();
  await other.close();
  expect([output, visits]).toEqual(["TypeError: Failed to fetch", 0]);
});

it("stops a loop that prints without end, and can run again", async () => {
  await open(linkTo("for (let step = 0; ; step++) console.log(step);"));
  const [worker] = await Promise.all([
    page.waitForEvent("worker", (made) => made.url().startsWith("blob:")),
    page.click("#run"),
  ]);
  await eventually("#output").toContain("Only the first 500 outputs are shown");
  await Promise.all([new Promise((resolve) => worker.once("close", resolve)), page.click("#stop")]);
  expect([await text("#status"), await page.isDisabled("#stop")]).toEqual(["Stopped", true]);
  await open(linkTo("console.log(6 * 7);"));
  expect(await run()).toBe("42");
});

it.each([
  ['import "lodash";', 'can import only shapewise and its subpaths; got "lodash"'],
  ['import "shapewise/net";', 'can import only shapewise and its subpaths; got "shapewise/net"'],
  ["const twice = 1; const twice = 2;", "SyntaxError"],
  ['Promise.reject(new RangeError("not awaited"));', "RangeError: not awaited"],
])("says why %s fails", async (code, reason) => {
  await open(linkTo(code));
  expect(await run()).toContain(reason);
});

it.each(["#code=%%%", "#example=none"])("says that the link %s is damaged", async (fragment) => {
  await open(home + fragment);
  expect(await text("#notice")).toContain("This link is damaged");
});

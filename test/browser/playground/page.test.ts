// The page on small screens, and when one of its files does not arrive.
import fs from "node:fs";
import path from "node:path";
import { expect, inject, it, onTestFinished } from "vitest";
import { servePlayground } from "../../../playground/serve.js";
import { allowErrors, eventually, exampleCode, linkTo, open, page, run, text, visit } from "./visitor.js";

/** How many pixels of an element's height are in the window, below the toolbar. */
const heightInView = (selector: string) =>
  page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, document.querySelector(".toolbar")!.clientHeight);
  });

it.each([
  [320, 568],
  [740, 360],
  [568, 320],
  [768, 1024],
])("is usable at %i×%i with a notice and two errors", async (width, height) => {
  await page.setViewport({ width, height });
  await open(linkTo(`${exampleCode("planted-bug")}tokens.reshape([${width}, 7]);`));
  await page.evaluate(() => scrollTo(0, 0));
  await eventually("#verdict").toBe("2 errors");
  expect(await heightInView("#editor")).toBeGreaterThanOrEqual(150);
  expect(await page.$eval("html", (html) => html.scrollWidth - html.clientWidth)).toBe(0);

  await run();
  expect(await heightInView("#output")).toBeGreaterThanOrEqual(150);
  expect(await page.$eval("#stop", (stop) => stop.getBoundingClientRect().top)).toBeGreaterThanOrEqual(0);
  await page.click("#output button");
  expect(await heightInView("#editor")).toBeGreaterThanOrEqual(150);
});

async function visitWithout(missing: string) {
  const whole = inject("playgroundFolder");
  const folder = fs.mkdtempSync(`${whole}-`);
  fs.cpSync(whole, folder, { recursive: true, filter: (file) => path.basename(file) !== missing });
  const server = await servePlayground(folder, 0);
  onTestFinished(async () => {
    await server.close();
    fs.rmSync(folder, { recursive: true });
  });
  await visit(server.resolvedUrls!.local[0]);
}

it("says so when the library does not load", async () => {
  await visitWithout("run.worker.js");
  expect(await run()).toContain("The library could not load");
});

it("says so when its script does not load", async () => {
  allowErrors(/main\.js/);
  await visitWithout("main.js");
  expect(await text("#notice")).toContain("The playground could not load");
});

it("says so when the compiler does not load", async () => {
  allowErrors(/./); // Monaco throws errors of its own about the worker
  await visitWithout("language.worker.js");
  await eventually("#verdict").toBe("Failed");
  expect(await text("#problems")).toContain("The compiler could not load");
  expect(await run()).toContain("The compiler could not load");
});

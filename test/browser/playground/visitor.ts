// Gives the test file that imports it a browser at the playground, and the things that a visitor does there.
import fs from "node:fs";
import type { Browser, KeyInput, Page } from "puppeteer-core";
import type { PreviewServer } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from "vitest";
import { servePlayground } from "../../../playground/serve.js";
import { fragmentFor } from "../../../playground/src/link.js";
import { launchBrowser } from "../launch.js";
import { collectErrors } from "../page-errors.js";

const pageErrors: unknown[] = [];
let expectedErrors: RegExp | undefined;
export const requests: string[] = [];
export let page: Page;
export let home: string;
let server: PreviewServer;
let browser: Browser;

/** Carries on in a new tab, with no history. */
export async function visit(url: string, prepare?: () => Promise<unknown>) {
  const previous = page;
  page = await browser.newPage();
  await previous?.close();
  page.setDefaultTimeout(90_000);
  collectErrors(page, pageErrors);
  page.on("request", (request) => requests.push(request.url()));
  await page.setViewport({ width: 1280, height: 640 });
  await prepare?.();
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("#verdict")?.textContent !== "Loading…");
}

beforeAll(async () => {
  server = await servePlayground(inject("playgroundFolder"), 0);
  home = server.resolvedUrls!.local[0];
  browser = await launchBrowser(inject("browser"));
  await visit(home);
});

beforeEach(() => void (expectedErrors = undefined));

afterEach(() => {
  expect(pageErrors.splice(0).filter((error) => !expectedErrors?.test(String(error)))).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

/** Lets the browser report such errors during this test. */
export function allowErrors(pattern: RegExp) {
  expectedErrors = pattern;
}

export const linkTo = (code: string) => home + fragmentFor(code, []);
export const address = () => page.evaluate(() => location.href);

export function exampleCode(name: string) {
  const file = new URL(`../../../playground/examples/${name}.ts`, import.meta.url);
  return fs.readFileSync(file, "utf8").replace(/.*\n/, "");
}

/** The visible text of everything that `selector` finds. */
export async function text(selector: string) {
  const texts = await page.$$eval(selector, (found: HTMLElement[]) => found.map((each) => each.innerText));
  return texts.join("\n").replaceAll("\u00a0", " ");
}

export const eventually = (selector: string) => expect.poll(() => text(selector));

/** Follows a link without reloading, and waits until the page has seen it. */
export async function open(url: string) {
  await page.evaluate(
    (href) =>
      new Promise((resolve) => {
        if (location.href === href) return resolve(undefined);
        addEventListener("hashchange", () => resolve(undefined), { once: true });
        location.href = href;
      }),
    url,
  );
}

export async function reload() {
  await page.reload();
  await page.waitForSelector(".view-line");
}

/** Presses each of `chords`, such as "Control+Enter", in turn. */
export async function press(...chords: string[]) {
  for (const keys of chords.map((chord) => chord.split("+") as KeyInput[])) {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.toReversed()) await page.keyboard.up(key);
  }
}

export async function focusEnd() {
  await page.click("#editor");
  await press("Control+End");
}

export async function append(code: string) {
  await focusEnd();
  await page.keyboard.type(code);
}

/** Runs `code`, or else what is in the editor, and gives the output. */
export async function run(code?: string) {
  if (code !== undefined) await open(linkTo(code));
  await page.click("#run");
  await eventually("#status").toMatch(/Finished|Failed/);
  return text("#output");
}

/** Presses Copy link, and gives the address that results. */
export async function share() {
  await page.click("#share");
  await eventually("#share").toBe("Copied");
  return address();
}

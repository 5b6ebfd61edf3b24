// The kernel tests in real browsers.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "puppeteer-core";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { bundleProbe } from "../backends/wasm/bundle.js";
import { launchBrowser, openUndriven } from "./launch.js";
import { collectErrors } from "./page-errors.js";

const ISOLATED = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
const PAGES: Record<string, Record<string, string>> = {
  "/plain": {},
  "/isolated": ISOLATED,
  "/no-workers": { ...ISOLATED, "Content-Security-Policy": "worker-src 'none'" },
  "/no-wasm": { "Content-Security-Policy": "script-src 'self'" },
};

const folder = mkdtempSync(join(tmpdir(), "shapewise-browser-"));
let script = "";
const server = createServer(({ url = "" }, response) => {
  const send = (type: string, headers: object, body: string | Buffer) =>
    response.writeHead(200, { "Content-Type": type, ...headers }).end(body);
  if (url in PAGES) send("text/html", PAGES[url], '<script type="module" src="/page.js"></script>');
  else if (url === "/page.js") send("text/javascript", {}, script);
  else if (url.startsWith("/report?")) {
    server.emit("report", JSON.parse(decodeURIComponent(url.slice("/report?".length))));
    response.end();
  } else if (url === "/worker.js") {
    const source = 'import("/vite.mjs").then(({ probe }) => probe()).catch(String).then(postMessage)';
    send("text/javascript", ISOLATED, source);
  } else if (/^\/\w+\.mjs$/.test(url)) send("text/javascript", ISOLATED, readFileSync(join(folder, url)));
  else response.writeHead(404).end();
});
let browser: Browser;

beforeAll(async () => {
  await bundleProbe(folder);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await launchBrowser(inject("browser"));
});

afterAll(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true, maxRetries: 10 });
});

const urlOf = (path: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;

/** Gives what `promise` resolves to in a page. It is the page's own script, so that its policy applies. */
async function inPage(path: string, promise: string): Promise<unknown> {
  script = `globalThis.report = ${promise}`;
  const page = await browser.newPage();
  const errors: unknown[] = [];
  collectErrors(page, errors);
  await page.goto(urlOf(path), { timeout: 0 });
  const report = await page.evaluate("report");
  await page.close();
  expect(errors).toEqual([]);
  return report;
}

const probe = (bundle: string, options: object) =>
  `import("/${bundle}.mjs").then(({ probe }) => probe(${JSON.stringify(options)}))`;

it("runs on one thread in an ordinary page", async () => {
  const report = await inPage("/plain", probe("vite", { expectsWorkers: false, cases: 200 }));
  expect(report).toEqual({ hasWasm: true, isFused: true, isShared: false, workersHelped: false });
});

it.each(["vite", "esbuild"])("runs on threads in an isolated page, bundled by %s", async (bundle) => {
  const report = await inPage("/isolated", probe(bundle, { cases: bundle === "vite" ? 200 : 10 }));
  expect(report).toEqual({ hasWasm: true, isFused: true, isShared: true, workersHelped: true });
});

it("runs on threads inside the page's own worker", async () => {
  script = `globalThis.worker = new Worker("/worker.js");
    worker.onmessage = ({ data }) => fetch("/report?" + encodeURIComponent(JSON.stringify(data)));`;
  const reported = once(server, "report");
  const close = await openUndriven(inject("browser"), urlOf("/isolated"), join(folder, "profile"));
  onTestFinished(async () => void (await close()));
  expect((await reported)[0]).toMatchObject({ workersHelped: true });
});

it("finishes alone where the page's policy forbids workers", async () => {
  const report = await inPage("/no-workers", probe("vite", { expectsWorkers: false }));
  expect(report).toMatchObject({ isShared: true, workersHelped: false });
});

it("uses plain loops where the page's policy forbids WebAssembly", async () => {
  expect(await inPage("/no-wasm", probe("vite", { expectsWorkers: false }))).toMatchObject({
    hasWasm: false,
  });
});

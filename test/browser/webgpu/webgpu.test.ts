// WebGPU in Chromium, on its software adapter. Firefox's long-term release has none on Linux.
import { build } from "esbuild";
import type { Browser, Page } from "puppeteer-core";
import type { PreviewServer } from "vite";
import { afterAll, beforeAll, describe, expect, inject, it } from "vitest";
import { servePlayground } from "../../../playground/serve.js";
import { launchBrowser } from "../launch.js";
import { collectErrors } from "../page-errors.js";

describe.runIf(inject("browser") === "chromium")("with WebGPU", () => {
  const errors: unknown[] = [];
  let [server, browser, page]: [PreviewServer, Browser, Page] = [] as any;
  const textOf = (selector: string) => page.$eval(selector, (found) => found.textContent);

  beforeAll(async () => {
    server = await servePlayground(inject("playgroundFolder"), 0);
    browser = await launchBrowser("chromium", { hasWebGpu: true });
    page = await browser.newPage();
    collectErrors(page, errors);
    await page.goto(`${server.resolvedUrls!.local[0]}#example=gpu`, { timeout: 0 });
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  it("a sample of the operations agrees with the CPU", async () => {
    const { outputFiles } = await build({
      entryPoints: [`${import.meta.dirname}/sample.ts`],
      bundle: true,
      globalName: "sample",
      write: false,
    });
    const report: any = await page.evaluate(
      `(() => { ${outputFiles[0].text}; return sample.compareSample(); })()`,
    );
    expect(report.problems).toEqual([]);
    expect(report.refusal).toContain("ShapeError: indexSelect: index 70 is out of range");
    expect(report.dispatches).toBeGreaterThan(100);
  });

  it("the playground's example trains on the GPU", async () => {
    await expect.poll(() => textOf("#verdict")).toBe("No errors");
    await page.click("#run");
    await expect.poll(() => textOf("#status"), { timeout: 200_000 }).toMatch(/Finished|Failed/);
    expect(await textOf("#output")).toMatch(/Training on the GPU[^]*accuracy (9\d|100)%[^]*\[96, 96\]/);
    expect(errors).toEqual([]);
  });
});

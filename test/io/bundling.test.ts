import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { expect, test } from "vitest";
import { scratchFolder } from "./helpers.js";

const entry = (name) => JSON.stringify(fileURLToPath(new URL(`../../src/${name}/index.ts`, import.meta.url)));
const program = `
  import { encodeNpz, loadNpz, saveNpz } from ${entry("io")};
  import { readCsv } from ${entry("data")};
  globalThis.result = readCsv("homes.csv").then(async (table) => {
    const tensors = { area: table.toTensor("area") };
    const { area } = await loadNpz(encodeNpz(tensors, { compress: true }));
    return [...area.toArray(), await saveNpz("homes.npz", tensors).catch((error) => error.message)];
  });`;

const bundlers = {
  async esbuild(input) {
    const { warnings, outputFiles } = await esbuild.build({
      entryPoints: [input],
      bundle: true,
      write: false,
    });
    return { warnings, code: outputFiles[0].text };
  },
  async vite(input) {
    const warnings = [];
    const warn = (message) => warnings.push(message);
    const { output } = await vite.build({
      configFile: false,
      customLogger: { ...vite.createLogger("silent"), warn, warnOnce: warn },
      build: { write: false, rolldownOptions: { input, output: { format: "iife" } } },
    });
    return { warnings, code: output[0].code };
  },
};

test.each(Object.keys(bundlers))(
  "%s bundles io and data without a warning, and they run without Node",
  async (name) => {
    const input = join(scratchFolder(), "program.js");
    writeFileSync(input, program);
    const { warnings, code } = await bundlers[name](input);
    expect(warnings).toEqual([]);
    const fetch = async (url) => new Response(url === "homes.csv" ? "rooms;area\n2;54,5" : null);
    const page = { fetch, atob, TextDecoder, TextEncoder, URL };
    runInNewContext(code, page);
    expect(await page.result).toEqual([54.5, expect.stringContaining("Use encodeNpz to get the bytes")]);
  },
);

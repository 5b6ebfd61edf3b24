import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build as esbuild } from "esbuild";
import { build as vite } from "vite";

const PROBE = fileURLToPath(new URL("probe.ts", import.meta.url));

/** Writes the probe to `folder` as esbuild.mjs, esbuild.cjs and vite.mjs, with no settings for workers. */
export async function bundleProbe(folder: string): Promise<void> {
  const common = { entryPoints: [PROBE], bundle: true, minify: true, keepNames: true };
  await esbuild({ ...common, format: "esm", outfile: join(folder, "esbuild.mjs") });
  await esbuild({ ...common, format: "cjs", platform: "node", outfile: join(folder, "esbuild.cjs") });
  const entry = join(folder, "entry.js");
  writeFileSync(entry, `export * from ${JSON.stringify(PROBE)};`);
  await vite({
    configFile: false,
    logLevel: "error",
    root: folder,
    build: {
      outDir: folder,
      emptyOutDir: false,
      lib: { entry, formats: ["es"], fileName: () => "vite.mjs" },
    },
  });
}

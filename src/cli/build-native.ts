import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { backend } from "../backends/index.js";

/** Compiles the addon from the C sources that the package carries, and says whether it then runs. */
export async function buildNative(): Promise<string> {
  const manifest = createRequire(import.meta.url).resolve("shapewise/package.json");
  const script = join(manifest, "../native/build.mjs");
  const { stdout } = await promisify(execFile)(process.execPath, [script, "--force"], {
    maxBuffer: Infinity,
  }).catch(({ stderr }: { stderr: string }) => Promise.reject(new Error(stderr.trim())));
  const { name, reason } = backend();
  if (name !== "native") throw new Error(`${stdout.trim()}, but it is not in use: ${reason}`);
  return stdout;
}

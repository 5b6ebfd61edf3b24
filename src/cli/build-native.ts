import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { backend } from "../backends/index.js";
import { inPackage } from "../backends/native/addon.js";

/** Compiles the addon from the C sources that the package carries, and says whether it then runs. */
export async function buildNative(): Promise<string> {
  const script = inPackage("native/build.mjs");
  const { stdout } = await promisify(execFile)(process.execPath, [script, "--force"], {
    maxBuffer: Infinity,
  }).catch(({ stderr }: { stderr: string }) => Promise.reject(new Error(stderr.trim())));
  const { name, reason } = backend();
  if (name !== "native") throw new Error(`${stdout.trim()}, but it is not in use: ${reason}`);
  return stdout;
}

// The addon under AddressSanitizer, and on NEON under qemu-user: `npm run test:native`. This needs x64 Debian with the
// packages qemu-user and gcc-aarch64-linux-gnu.
import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { root } from "../../support/consumer.js";
import { INSTRUCTION_SETS } from "./instructions.js";

const cached = (name: string) => join(root, "node_modules/.cache/native", name);
const [PROGRAM, ARM_ROOT] = [cached("program.mjs"), cached("arm64")];

async function run([program, ...values]: string[], variables = {}) {
  const env = { ...process.env, SHAPEWISE_BACKEND: "native", ...variables };
  return (await promisify(execFile)(program, values, { cwd: root, env })).stdout;
}

const compile = (CC: string, out: string, ...flags: string[]) =>
  run([process.execPath, "native/build.mjs", "--out", out, ...flags], { CC });

beforeAll(async () => {
  const entryPoints = [join(import.meta.dirname, "program.ts")];
  const tsconfig = join(root, "test/tsconfig.json");
  await build({ entryPoints, tsconfig, outfile: PROGRAM, bundle: true, format: "esm", platform: "node" });
});

describe("under AddressSanitizer", () => {
  const SHAPEWISE_ADDON = cached("sanitized.node");
  const LD_PRELOAD = execFileSync("gcc", ["-print-file-name=libasan.so"], { encoding: "utf8" }).trim();
  // Node does not free everything as it exits.
  const variables = {
    SHAPEWISE_ADDON,
    LD_PRELOAD,
    ASAN_OPTIONS: "detect_leaks=0:allocator_may_return_null=1",
  };
  beforeAll(() => compile("gcc", SHAPEWISE_ADDON, "--sanitize"));

  it.concurrent.each(["large table", "table", "properties", "products", "misuse"])(
    "the %s check passes",
    async (part) => {
      const report = JSON.parse(await run([process.execPath, PROGRAM, part], variables));
      expect(report.sets).toEqual(INSTRUCTION_SETS);
    },
  );

  it("is watching the addon", async () => {
    const symbols = await run(["nm", "-D", "--undefined-only", SHAPEWISE_ADDON]);
    expect(symbols).toContain("__asan_report_load");
  });
});

describe("on NEON", () => {
  const SHAPEWISE_ADDON = cached("arm64.node");
  beforeAll(async () => {
    await run(["bash", ".ci/fetch-arm-node", ARM_ROOT]);
    await compile("aarch64-linux-gnu-gcc", SHAPEWISE_ADDON, "--arch", "arm64");
  });

  it.concurrent.each(["table", "properties", "products"])("the %s check passes", async (part) => {
    const node = ["qemu-aarch64", "-cpu", "cortex-a72", "-L", ARM_ROOT, join(ARM_ROOT, "usr/bin/node")];
    const report = JSON.parse(await run([...node, PROGRAM, part], { SHAPEWISE_ADDON }));
    expect(report.sets).toEqual(["neon"]);
  });
});

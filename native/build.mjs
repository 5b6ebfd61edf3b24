// Compiles the addon into prebuilds/, unless that is up to date. It needs GCC or Clang, and nothing else.
//
//   node native/build.mjs [--force] [--optional] [--arch x64|arm64] [--platform NAME] [--sanitize] [--out FILE]
//
// With --optional, failing to build is no error. CC names the compiler, and may carry flags, such as a target.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";

const SOURCES = fileURLToPath(new URL(".", import.meta.url));
const PREBUILDS = fileURLToPath(new URL("../prebuilds", import.meta.url));

/** The slowest to compile come first. */
const DTYPES = ["float32", "float64", "int32", "int64", "int16", "int8", "uint8", "bool"];

/** These are also in addon/instructions.c. Only the kernels get their flags, so the addon loads on any processor. */
const INSTRUCTION_SETS = {
  x64: { avx512: "-mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma", avx2: "-mavx2 -mfma -mf16c" },
  arm64: { neon: "" },
};

// Integers wrap around, and arithmetic on floats happens just as it is written.
const FLAGS =
  "-std=gnu11 -O2 -fwrapv -ffp-contract=off -fno-math-errno -fno-strict-aliasing -fvisibility=hidden";
const WARNINGS = "-Wall -Wno-tautological-compare -Wno-unused-function";
/** Clang does this at -O2. */
const GCC_FLAGS = "-ftree-vectorize -fvect-cost-model=dynamic";
const SANITIZER_FLAGS = "-O1 -g1 -fsanitize=address -fno-omit-frame-pointer -DEXACT_BUFFERS";

const PLATFORM_FLAGS = {
  darwin: { compile: "-mmacosx-version-min=11", link: "-dynamiclib -mmacosx-version-min=11" },
  // GCC cannot align the stack for wide vectors on Windows, so that needs Clang.
  win32: { compile: "-D_CRT_SECURE_NO_WARNINGS", link: "-shared", compilers: ["clang"] },
  linux: { compile: "-fPIC", link: "-shared -pthread -lm -ldl" },
};

const words = (text) => text.split(" ").filter(Boolean);

/** Its command, and whether it is Clang. */
async function findCompiler(candidates) {
  for (const command of candidates.map(words)) {
    const version = await run(command, ["--version"]).catch(() => undefined);
    if (version !== undefined) return { command, isClang: version.includes("clang") };
  }
  throw new Error(`there is no C compiler (tried ${candidates.join(", ")}). Install one, or name it in CC`);
}

async function run([program, ...flags], parameters) {
  const { stdout, stderr } = await promisify(execFile)(program, [...flags, ...parameters], {
    cwd: SOURCES,
    maxBuffer: Infinity,
  });
  if (!parameters.includes("--version")) process.stderr.write(stderr);
  return stdout;
}

/** Each is a source file with the flags of its own. */
function unitsFor(arch, files) {
  const sets = INSTRUCTION_SETS[arch];
  if (sets === undefined) throw new Error(`there are no native kernels for ${arch}`);
  const families = DTYPES.flatMap((dtype) =>
    Object.entries(sets).map(
      ([set, flags]) => `kernels/family.c -DFOR_${dtype} -DFAMILY=${set}_${dtype} ${flags}`,
    ),
  );
  return [...families, ...files.filter((file) => /^(addon|common).*\.c$/.test(file))];
}

async function compile(units, out, { platform, sanitize }) {
  const forPlatform = PLATFORM_FLAGS[platform] ?? PLATFORM_FLAGS.linux;
  const candidates = process.env.CC ? [process.env.CC] : (forPlatform.compilers ?? ["cc", "gcc", "clang"]);
  const { command, isClang } = await findCompiler(candidates);
  const extra = sanitize ? SANITIZER_FLAGS : "";
  const flags = words([FLAGS, WARNINGS, isClang ? "" : GCC_FLAGS, forPlatform.compile, extra].join(" "));
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-"));
  try {
    const objects = units.map((_, index) => path.join(folder, `${index}.o`));
    const queue = units.entries();
    const takeUnits = async () => {
      for (const [index, unit] of queue)
        await run(command, [...flags, "-c", ...words(unit), "-o", objects[index]]);
    };
    const outcomes = await Promise.allSettled(Array.from({ length: os.availableParallelism() }, takeUnits));
    for (const { reason } of outcomes) if (reason) throw reason;
    const linked = path.join(folder, path.basename(out));
    await run(command, [...objects, ...words(`${forPlatform.link} ${extra}`), "-o", linked]);
    // Renamed into place, so that no process ever loads half a file.
    fs.copyFileSync(linked, `${out}.${process.pid}`);
    fs.renameSync(`${out}.${process.pid}`, out);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Gives the path of the addon. */
export async function buildAddon({
  platform = process.platform,
  arch = process.arch,
  out = path.join(PREBUILDS, `${platform}-${arch}.node`),
  sanitize = false,
  force = false,
} = {}) {
  out = path.resolve(out);
  fs.mkdirSync(path.dirname(out), { recursive: true });
  const files = fs
    .readdirSync(SOURCES, { recursive: true })
    .filter((file) => /\.(c|h|mjs)$/.test(file))
    .sort();
  const sources = files.map((file) => fs.readFileSync(SOURCES + file, "utf8"));
  const hash = createHash("sha1")
    .update(JSON.stringify([sources, sanitize]))
    .digest("hex");
  const stamp = `${out}.sha1`;
  if (!force && fs.existsSync(out) && fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === hash)
    return out;
  // If it cannot be rebuilt, an addon from other sources must not be left to load.
  if (!force) fs.rmSync(out, { force: true });
  await compile(unitsFor(arch, files), out, { platform, sanitize });
  fs.writeFileSync(stamp, hash);
  return out;
}

/** For the build and the tests, which go on with WebAssembly if there is no addon. */
export default async function buildAddonIfPossible() {
  await buildAddon().catch(({ message }) => console.warn(`The native kernels were not built: ${message}`));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const options = { platform: text, arch: text, out: text, sanitize: flag, force: flag, optional: flag };
  const { values } = parseArgs({ options });
  try {
    if (values.optional) await buildAddonIfPossible();
    else console.log(`Built ${await buildAddon(values)}`);
  } catch ({ message }) {
    console.error(message);
    process.exitCode = 1;
  }
}

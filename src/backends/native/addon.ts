// Loads the addon that native/ compiles to, when it is first needed. Nothing here is an import, so bundlers never
// see it.
import type { PoolSupport } from "../../memory/pool.js";
import { ifAllowed, MAX_THREADS } from "../../memory/address-space.js";

/** Also in native/addon/exports.c. */
const INTERFACE = 2;

export interface Addon extends PoolSupport {
  readonly interface: number;
  /** Chooses an instruction set, or with "" the fastest, and names it. Gives nothing if the processor lacks it. */
  useInstructions(name: string): string | undefined;
  /** The number of a kernel, or -1. */
  findKernel(name: string, dtype: number): number;
  /** Gives 0 if it declines. See native/addon/operands.h for the `description`. */
  runKernel(kernel: number, description: Float64Array, ...arrays: unknown[]): number;
  limitThreads(count: number): void;
  tasksDoneByWorkers(): number;
}

let loaded: Addon | undefined;
let obstacle: string | undefined;
let threads: number | undefined;

/** From the stack, since `import.meta` would be a syntax error in a bundle that is not a module. */
export function ownFile(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Object.assign(Error, {
      stackTraceLimit: 1,
      prepareStackTrace: (_: Error, [site]: NodeJS.CallSite[]) => site.getFileName(),
    });
    return String(new Error().stack);
  } finally {
    Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  }
}

/** A path in the package. That is found by name, so a bundle finds it too if it is installed beside the bundle. */
export function inPackage(path: string): string {
  const { resolve } = process.getBuiltinModule("node:module").createRequire(ownFile());
  return process.getBuiltinModule("node:path").join(resolve("shapewise/package.json"), "..", path);
}

function load(): Addon {
  if (!globalThis.process?.getBuiltinModule) throw new Error("this host is not Node");
  const { platform, arch, env, getBuiltinModule } = process;
  const file = env.SHAPEWISE_ADDON || ifAllowed(() => inPackage(`prebuilds/${platform}-${arch}.node`));
  if (!file) throw new Error("this is a bundle, and SHAPEWISE_ADDON does not name the addon");
  const mend = "Run `npx shapewise build-native`";
  if (!getBuiltinModule("node:fs").existsSync(file)) throw new Error(`there is no ${file}. ${mend}`);
  const module = { exports: {} as Addon };
  process.dlopen(module, file);
  const addon = module.exports;
  if (addon.interface !== INTERFACE) throw new Error(`${file} is of another version. ${mend}`);
  if (!addon.useInstructions("")) throw new Error("this processor lacks AVX2");
  addon.limitThreads(threads ?? Math.min(getBuiltinModule("node:os").availableParallelism(), MAX_THREADS));
  return addon;
}

/** Gives `undefined` if there is none that will load. */
export function getAddon(): Addon | undefined {
  if (loaded !== undefined || obstacle !== undefined) return loaded;
  try {
    return (loaded = load());
  } catch (error) {
    obstacle = `no native kernels: ${(error as Error).message}`;
    return undefined;
  }
}

export function addonObstacle(): string | undefined {
  return getAddon() ? undefined : obstacle;
}

export function limitAddonThreads(count: number): void {
  loaded?.limitThreads(count);
  threads = count;
}

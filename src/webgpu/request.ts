import { ownFile } from "../backends/native/addon.js";
import { Device } from "../backends/webgpu/device.js";
import { Session } from "../backends/webgpu/session.js";
import { showValue } from "../core/show.js";
import { checkOptions, readChoice } from "../ops/arguments.js";
import { typed } from "../ops/seam.js";
import type { Gpu } from "./gpu.js";
import { gpuOver } from "./runs.js";

/** What `navigator.gpu` is in a browser, and what `create([])` gives in the `webgpu` package. */
export interface GpuEntryPoint {
  /**
   * Gives an adapter, or `null` if there is none.
   *
   * @example
   * ```ts no-run
   * const gpu = await requestGpu({ gpu: navigator.gpu });
   * ```
   */
  requestAdapter(options?: object): Promise<unknown>;
}

/** Options for `requestGpu`. */
export interface GpuOptions {
  /** By default `navigator.gpu` or, in Node, the `webgpu` package's. */
  readonly gpu?: GpuEntryPoint | undefined;
  /** Which adapter to prefer where there are several; `"high-performance"` by default. */
  readonly powerPreference?: "high-performance" | "low-power" | undefined;
}

/** A device has only the standard's least of each, unless it asks for more. */
const WANTED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
] as const;

/** Dawn's devices crash once the collector has taken the entry point that they came from. */
const entryPoints = new WeakMap<GPUDevice, GpuEntryPoint>();

function defaultEntryPoint(): GpuEntryPoint {
  const builtIn = globalThis.navigator?.gpu;
  if (builtIn) return builtIn;
  const modules = globalThis.process?.getBuiltinModule?.("node:module");
  if (modules === undefined) {
    throw new Error(
      "requestGpu: WebGPU is not available here. A browser offers it only to https and localhost pages",
    );
  }
  try {
    // It is no import, so that bundlers never see it.
    return modules.createRequire(ownFile())("webgpu").create([]);
  } catch (cause) {
    throw new Error(
      "requestGpu: the webgpu package could not be loaded. Run npm install webgpu. Before Node 20.19 or 22.12, " +
        "also import its create and pass { gpu: create([]) }",
      { cause },
    );
  }
}

/**
 * Opens a GPU through WebGPU. In Node it needs the `webgpu` package.
 *
 * @throws If there is no WebGPU, or no adapter.
 * @example
 * ```ts no-run
 * const gpu = await requestGpu();
 * const x = randn([512, 512]);
 * const square = await gpu.run(() => x.matmul(x)); // Tensor<[512, 512], "float32">
 * ```
 */
export async function requestGpu(options?: GpuOptions): Promise<Gpu> {
  checkOptions("requestGpu", options, ["gpu", "powerPreference"]);
  const powerPreference = readChoice("requestGpu", "powerPreference", options?.powerPreference, [
    "high-performance",
    "low-power",
  ]);
  const entryPoint = options?.gpu ?? defaultEntryPoint();
  if (typeof entryPoint.requestAdapter !== "function") {
    throw new TypeError(
      `requestGpu: gpu is a WebGPU entry point, such as navigator.gpu; got ${showValue(entryPoint)}`,
    );
  }
  const adapter: GPUAdapter | null = typed(await entryPoint.requestAdapter({ powerPreference }));
  if (!adapter)
    throw new Error("requestGpu: WebGPU found no adapter: there is no GPU here, or no driver for it");
  const requiredLimits = Object.fromEntries(WANTED_LIMITS.map((name) => [name, adapter.limits[name]]));
  const handle = await adapter.requestDevice({ requiredLimits });
  entryPoints.set(handle, entryPoint);
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  const name = [vendor, architecture, device, description].filter(Boolean).join(", ") || "unnamed";
  const isSoftware = isFallbackAdapter === true || /llvmpipe|swiftshader|software|basic render/i.test(name);
  return gpuOver(new Session(new Device(handle)), { name, isSoftware });
}

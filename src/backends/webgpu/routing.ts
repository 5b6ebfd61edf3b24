// Decides, for each kernel that is called inside a run, whether the GPU or the CPU takes it.
import { calledOperation } from "../../core/caller.js";
import { Layout } from "../../core/layout.js";
import type { Storage } from "../../core/storage.js";
import { kernels, useKernels } from "../dispatch.js";
import type { Kernels, Operand } from "../kernels.js";
import { lowerings } from "../lowering/index.js";
import { operandsAmong, withTemporary } from "../operands.js";
import type { Device } from "./device.js";
import { gpuKernels } from "./kernels/index.js";
import { Resident } from "./resident.js";
import { type Tape, withTape } from "./tape.js";
import { bytesOnDevice, firstBeyondWord, fitsWord } from "./words.js";

type Name = keyof Kernels;
type AnyKernel = (...values: unknown[]) => void;

const ON_GPU: Partial<Record<Name, unknown>> = { ...lowerings, ...gpuKernels };

/** While their operands are on the host, these gain nothing from the GPU. A check there throws at once. */
const HOST_KERNELS: ReadonlySet<Name> = new Set(["checkRange", "draw", "multinomial", "encode"]);

/** Operations that read values or compute in float64. Their first steps must not move host operands out of reach. */
const HOST_OPERATIONS: ReadonlySet<string | undefined> = new Set(
  `equal allclose toArray toTypedArray toJSON compact unique bincount histc cov corrcoef
   fft ifft rfft irfft fft2 ifft2 stft solve solveTriangular inv lstsq pinv cholesky
   qr svd svdvals eigh eigvalsh det slogdet matrixRank matrixPower matrixExp matrixNorm`.split(/\s+/),
);

function isAway({ storage }: Operand): boolean {
  return storage.replica?.isAhead === true;
}

/** Conversions and work on integers stay on the host if they start there, where they are exact to 64 bits. */
function suitsGpu(name: Name, operands: readonly Operand[]): boolean {
  const isSingle = ({ storage }: Operand): boolean => storage.dtype === "float32";
  if (HOST_KERNELS.has(name) || HOST_OPERATIONS.has(calledOperation())) return false;
  return name === "copy" ? operands.every(isSingle) : operands.some(isSingle);
}

function tooWide(value: unknown): string | undefined {
  return typeof value === "bigint" && !fitsWord(value)
    ? `${value} does not fit the GPU's 32-bit integers`
    : undefined;
}

function obstacleIn(device: Device, storage: Storage): string | undefined {
  if (storage.dtype === "float64") return "the GPU has no float64";
  if (storage.constant !== undefined) return tooWide(storage.constant);
  const isKnown = storage.replica?.isAhead || storage.isUntouched || Resident.find(device, storage);
  return storage.dtype === "int64" && !isKnown ? tooWide(firstBeyondWord(storage.elements())) : undefined;
}

function checkFitsDevice({ largestBytes }: Device, operation: string, { storage }: Operand): void {
  const bytes = bytesOnDevice(storage);
  if (bytes <= largestBytes) return;
  throw new RangeError(
    `${operation}: a tensor of ${storage.length} elements needs ${bytes} bytes, and this GPU's limit is ` +
      `${largestBytes}. Split it, or compute it outside gpu.run`,
  );
}

function withChain<Result>(chain: Kernels, compute: () => Result): Result {
  const outer = kernels;
  useKernels(chain);
  try {
    return compute();
  } finally {
    if (kernels === chain) useKernels(outer);
  }
}

function routedCall(device: Device, host: Kernels, name: Name, values: unknown[]): void {
  const operands = operandsAmong(values);
  const [out, ...inputs] = operands;
  const onHost = (given: unknown[]): void => withChain(host, () => (host[name] as AnyKernel)(...given));
  const isAnyAway = operands.some(isAway);

  if (
    isAway(out) &&
    !inputs.some(isAway) &&
    (name === "draw" || (name === "copy" && !suitsGpu(name, operands)))
  ) {
    // The host makes the values, and the GPU puts them in place.
    const { shape } = (inputs[0] ?? out).layout;
    return withTemporary(out.storage.dtype, Layout.rowMajor(shape), (made) => {
      onHost(values.with(0, made));
      callOnGpu(device, "copy", [out, made], obstacleIn(device, made.storage));
    });
  }
  if (isAnyAway || suitsGpu(name, operands)) {
    const obstacle =
      (name in ON_GPU ? undefined : `the GPU has no kernel for ${name}`) ??
      values.map(tooWide).find(Boolean) ??
      operands.map(({ storage }) => obstacleIn(device, storage)).find(Boolean);
    if (isAnyAway || obstacle === undefined) return callOnGpu(device, name, values, obstacle);
  }
  onHost(values);
  if (name !== "checkRange") out.storage.replica?.free();
}

function callOnGpu(device: Device, name: Name, values: unknown[], obstacle: string | undefined): void {
  const operation = calledOperation() ?? "run";
  if (obstacle !== undefined) {
    throw new Error(
      `${operation}: ${obstacle}, and an operand is on the GPU. Bring it back with await gpu.read(tensorsOrModule), ` +
        "or return it from gpu.run, and compute this on the CPU",
    );
  }
  const operands = operandsAmong(values);
  for (const operand of operands) checkFitsDevice(device, operation, operand);
  const [{ storage, layout }] = operands;
  // On the host, what has never been written is 0. A pooled buffer would show its last user's values.
  if (storage.isUntouched && layout.numel < storage.length) {
    gpuKernels.fill({ storage, layout: Layout.rowMajor([storage.length]) }, 0);
  }
  (ON_GPU[name] as AnyKernel)(...values);
}

/** Calls `compute`, and puts the work that it asks for on `tape`. */
export function recordOn<Result>(tape: Tape, compute: () => Result): Result {
  const host = kernels;
  const routes = (Object.keys(host) as Name[]).map((name) => [
    name,
    (...values: unknown[]) => routedCall(tape.device, host, name, values),
  ]);
  return withTape(tape, () => withChain(Object.fromEntries(routes), compute));
}

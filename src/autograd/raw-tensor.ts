import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { calledOperation } from "../core/caller.js";
import type { TypedArray } from "../core/dtype.js";
import { DisposedError } from "../core/errors.js";
import { Layout } from "../core/layout.js";
import { checkLimits, MAX_ELEMENTS } from "../core/rules/sizes.js";
import { keep, trackInScope } from "../core/scope.js";
import { showShape } from "../core/show.js";
import { Storage } from "../core/storage.js";
import type { History } from "./history.js";

/** Marks tensors in a way that the ESM and CommonJS copies of the package both recognise. */
const BRAND = Symbol.for("shapewise.tensor");

/**
 * A tensor as the library sees it: one handle on a storage, with a layout. Users hold these same objects
 * through the `Tensor` type, whose methods src/tensor puts on this prototype.
 */
export class RawTensor {
  /** Only `rebind` changes it. */
  declare layout: Layout;
  /** Whether scopes leave this tensor alone. */
  declare isKept: boolean;
  /** Its part in the gradient graph. Most tensors have none. */
  declare history: History | undefined;
  declare private held: Storage | undefined;
  declare private readonly elementType: DType;

  constructor(storage: Storage, layout: Layout) {
    this.layout = layout;
    this.elementType = storage.dtype;
    this.isKept = false;
    this.history = undefined;
    this.held = storage;
    storage.retain();
    trackInScope(this);
  }

  /** A row-major tensor for a kernel to fill. It owns `shape`, which the caller has checked. */
  static allocate(shape: Shape, dtype: DType): RawTensor {
    const layout = Layout.rowMajor(shape);
    // A file can hold an empty tensor with huge other sizes, and reducing its empty axis would give all those.
    if (layout.numel > MAX_ELEMENTS) checkLimits(calledOperation() ?? "tensor", shape);
    return new RawTensor(new Storage(dtype, layout.numel), layout);
  }

  /** A row-major tensor that takes `elements` over without a copy. */
  static adopt(elements: TypedArray, shape: Shape, dtype: DType): RawTensor {
    return new RawTensor(new Storage(dtype, elements.length, elements), Layout.rowMajor(shape));
  }

  get storage(): Storage {
    if (this.held !== undefined) return this.held;
    throw new DisposedError(
      `This ${showShape(this.layout.shape)} ${this.dtype} tensor was freed by dispose() or by the end of its scope. ` +
        "Return it from the scope to keep it",
    );
  }

  get shape(): Shape {
    return this.layout.frozenShape;
  }

  /** A getter, so that JavaScript callers cannot make it disagree with the storage. */
  get dtype(): DType {
    return this.elementType;
  }

  get ndim(): number {
    return this.layout.shape.length;
  }

  get numel(): number {
    return this.layout.numel;
  }

  get isDisposed(): boolean {
    return this.held === undefined;
  }

  /** Another handle on the same storage, outside the gradient graph. */
  withLayout(layout: Layout): RawTensor {
    return new RawTensor(this.storage, layout);
  }

  /** Like `withLayout`, for a handle that no scope frees: whoever asks for it disposes it. */
  hold(layout: Layout = this.layout): RawTensor {
    return keep(this.withLayout(layout));
  }

  /** Makes this very handle, which modules and optimizers know, stand for a tensor of the same shape and dtype. */
  rebind({ storage, layout }: RawTensor): void {
    storage.retain();
    this.storage.release();
    this.held = storage;
    this.layout = layout;
    this.history?.leaveViews();
  }

  sharesStorageWith(other: RawTensor): boolean {
    return this.held === other.held;
  }

  dispose(): void {
    if (this.held === undefined) return;
    this.held.release();
    this.held = undefined;
    this.history?.disconnect();
  }

  get [BRAND](): true {
    return true;
  }
}

/** Whether `value` is a tensor, made by this copy of the package or by another. */
export function isTensor(value: unknown): boolean {
  return typeof value === "object" && value !== null && BRAND in value;
}

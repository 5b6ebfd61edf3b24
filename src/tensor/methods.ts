// Importing a family puts its methods on every tensor.
import "../ops/elementwise/api/arithmetic-methods.js";
import "../ops/elementwise/api/math-methods.js";
import "../ops/elementwise/api/compare-methods.js";
import "../ops/elementwise/api/in-place-methods.js";
import "../ops/elementwise/api/trigonometry-methods.js";
import "../ops/elementwise/api/special-methods.js";
import "../ops/elementwise/api/parts-of-numbers-methods.js";
import "../ops/elementwise/api/blend-methods.js";
import "../ops/gradients/api/gradients-methods.js";
import "../ops/view/api/reshape-methods.js";
import "../ops/view/api/axes-methods.js";
import "../ops/view/api/parts-methods.js";
import "../ops/view/api/slice-methods.js";
import "../ops/view/api/windows-methods.js";
import "../ops/index/api/indexing-methods.js";
import "../ops/index/api/advanced-methods.js";
import "../ops/copy/api/copy-methods.js";
import "../ops/copy/api/rearranging-methods.js";
import "../ops/reduce/api/reduce-methods.js";
import "../ops/reduce/api/order-methods.js";
import "../ops/reduce/api/running-methods.js";
import "../ops/reduce/api/quantile-methods.js";
import "../ops/reduce/api/counting-methods.js";
import "../ops/products/api/products-methods.js";
import "../ops/products/api/tensor-products-methods.js";
import "../ops/values/api/inspect-methods.js";
import "../ops/random/api/random-methods.js";
import "../ops/values/api/memory-methods.js";
import "../ops/values/api/boundaries-methods.js";
import "../ops/values/api/compact-methods.js";
import type { CopyMethods } from "../ops/copy/api/copy-methods.js";
import type { RearrangingMethods } from "../ops/copy/api/rearranging-methods.js";
import type { ArithmeticMethods } from "../ops/elementwise/api/arithmetic-methods.js";
import type { BlendMethods } from "../ops/elementwise/api/blend-methods.js";
import type { CompareMethods } from "../ops/elementwise/api/compare-methods.js";
import type { InPlaceMethods } from "../ops/elementwise/api/in-place-methods.js";
import type { MathMethods } from "../ops/elementwise/api/math-methods.js";
import type { PartsOfNumbersMethods } from "../ops/elementwise/api/parts-of-numbers-methods.js";
import type { SpecialMethods } from "../ops/elementwise/api/special-methods.js";
import type { TrigonometryMethods } from "../ops/elementwise/api/trigonometry-methods.js";
import type { GradientMethods } from "../ops/gradients/api/gradients-methods.js";
import type { AdvancedIndexMethods } from "../ops/index/api/advanced-methods.js";
import type { IndexMethods } from "../ops/index/api/indexing-methods.js";
import type { ProductMethods } from "../ops/products/api/products-methods.js";
import type { TensorProductMethods } from "../ops/products/api/tensor-products-methods.js";
import type { RandomMethods } from "../ops/random/api/random-methods.js";
import type { CountingMethods } from "../ops/reduce/api/counting-methods.js";
import type { OrderMethods } from "../ops/reduce/api/order-methods.js";
import type { QuantileMethods } from "../ops/reduce/api/quantile-methods.js";
import type { ReduceMethods } from "../ops/reduce/api/reduce-methods.js";
import type { RunningMethods } from "../ops/reduce/api/running-methods.js";
import type { BoundaryMethods } from "../ops/values/api/boundaries-methods.js";
import type { CompactMethods } from "../ops/values/api/compact-methods.js";
import type { InspectMethods } from "../ops/values/api/inspect-methods.js";
import type { MemoryMethods } from "../ops/values/api/memory-methods.js";
import type { AxisMethods } from "../ops/view/api/axes-methods.js";
import type { PartMethods } from "../ops/view/api/parts-methods.js";
import type { ReshapeMethods } from "../ops/view/api/reshape-methods.js";
import type { SliceMethods } from "../ops/view/api/slice-methods.js";
import type { WindowMethods } from "../ops/view/api/windows-methods.js";

/** The methods of every family. They are not generic in the tensor: each infers its receiver through `this`. */
export interface Methods
  extends
    ArithmeticMethods,
    MathMethods,
    CompareMethods,
    InPlaceMethods,
    GradientMethods,
    ReshapeMethods,
    AxisMethods,
    PartMethods,
    SliceMethods,
    IndexMethods,
    CopyMethods,
    ReduceMethods,
    OrderMethods,
    ProductMethods,
    TrigonometryMethods,
    SpecialMethods,
    PartsOfNumbersMethods,
    BlendMethods,
    WindowMethods,
    AdvancedIndexMethods,
    RearrangingMethods,
    RunningMethods,
    QuantileMethods,
    CountingMethods,
    TensorProductMethods,
    InspectMethods,
    RandomMethods,
    MemoryMethods,
    CompactMethods,
    BoundaryMethods {}

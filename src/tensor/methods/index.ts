// Importing a family puts its methods on every tensor.
import "./arithmetic.js";
import "./math.js";
import "./compare.js";
import "./in-place.js";
import "./gradients.js";
import "./reshape.js";
import "./axes.js";
import "./parts.js";
import "./slice.js";
import "./indexing.js";
import "./copy.js";
import "./reduce.js";
import "./order.js";
import "./products.js";
import "./inspect.js";
import "./random.js";
import "./memory.js";
import "./boundaries.js";
import type { ArithmeticMethods } from "./arithmetic.js";
import type { MathMethods } from "./math.js";
import type { CompareMethods } from "./compare.js";
import type { InPlaceMethods } from "./in-place.js";
import type { GradientMethods } from "./gradients.js";
import type { ReshapeMethods } from "./reshape.js";
import type { AxisMethods } from "./axes.js";
import type { PartMethods } from "./parts.js";
import type { SliceMethods } from "./slice.js";
import type { IndexMethods } from "./indexing.js";
import type { CopyMethods } from "./copy.js";
import type { ReduceMethods } from "./reduce.js";
import type { OrderMethods } from "./order.js";
import type { ProductMethods } from "./products.js";
import type { InspectMethods } from "./inspect.js";
import type { RandomMethods } from "./random.js";
import type { MemoryMethods } from "./memory.js";
import type { BoundaryMethods } from "./boundaries.js";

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
    InspectMethods,
    RandomMethods,
    MemoryMethods,
    BoundaryMethods {}

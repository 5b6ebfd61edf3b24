import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import type {
  ArithmeticOptions,
  ArithmeticResult,
  Floating,
  FloatResult,
  InPlaceOperand,
  RightOperand,
  TensorOrNumber,
  WithOut,
} from "./signatures.js";

import * as trigonometry from "../trigonometry.js";

export interface TrigonometryMethods {
  /**
   * The tangent of each element, in radians. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).tan().toArray(); // [0, 1.5574]
   * ```
   */
  tan<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"tan", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `tan` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).tan_().toArray(); // [0, 1.5574]
   * ```
   */
  tan_<Self extends TensorLike, Gate = unknown>(this: Floating<"tan_", Self, Gate>): Self;

  /**
   * The arcsine of each element, in radians; NaN outside -1 to 1. Keeps the shape; integers and `bool` give
   * float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).asin().toArray(); // [0, 1.5708]
   * ```
   */
  asin<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"asin", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `asin` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).asin_().toArray(); // [0, 1.5708]
   * ```
   */
  asin_<Self extends TensorLike, Gate = unknown>(this: Floating<"asin_", Self, Gate>): Self;

  /**
   * The arccosine of each element, in radians; NaN outside -1 to 1. Keeps the shape; integers and `bool` give
   * float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).acos().toArray(); // [1.5708, 0]
   * ```
   */
  acos<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"acos", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `acos` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).acos_().toArray(); // [1.5708, 0]
   * ```
   */
  acos_<Self extends TensorLike, Gate = unknown>(this: Floating<"acos_", Self, Gate>): Self;

  /**
   * The arctangent of each element, in radians. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).atan().toArray(); // [0, 0.7854]
   * ```
   */
  atan<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"atan", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `atan` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).atan_().toArray(); // [0, 0.7854]
   * ```
   */
  atan_<Self extends TensorLike, Gate = unknown>(this: Floating<"atan_", Self, Gate>): Self;

  /**
   * The hyperbolic sine of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).sinh().toArray(); // [0, 1.1752]
   * ```
   */
  sinh<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"sinh", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `sinh` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).sinh_().toArray(); // [0, 1.1752]
   * ```
   */
  sinh_<Self extends TensorLike, Gate = unknown>(this: Floating<"sinh_", Self, Gate>): Self;

  /**
   * The hyperbolic cosine of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).cosh().toArray(); // [1, 1.5431]
   * ```
   */
  cosh<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"cosh", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `cosh` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).cosh_().toArray(); // [1, 1.5431]
   * ```
   */
  cosh_<Self extends TensorLike, Gate = unknown>(this: Floating<"cosh_", Self, Gate>): Self;

  /**
   * The inverse hyperbolic sine of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).asinh().toArray(); // [0, 0.8814]
   * ```
   */
  asinh<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"asinh", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `asinh` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).asinh_().toArray(); // [0, 0.8814]
   * ```
   */
  asinh_<Self extends TensorLike, Gate = unknown>(this: Floating<"asinh_", Self, Gate>): Self;

  /**
   * The inverse hyperbolic cosine of each element; NaN below 1. Keeps the shape; integers and `bool` give
   * float32.
   *
   * @example
   * ```ts
   * tensor([1, 2]).acosh().toArray(); // [0, 1.317]
   * ```
   */
  acosh<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"acosh", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `acosh` in place.
   *
   * @example
   * ```ts
   * tensor([1, 2]).acosh_().toArray(); // [0, 1.317]
   * ```
   */
  acosh_<Self extends TensorLike, Gate = unknown>(this: Floating<"acosh_", Self, Gate>): Self;

  /**
   * The inverse hyperbolic tangent of each element; NaN outside -1 to 1. Keeps the shape; integers and `bool`
   * give float32.
   *
   * @example
   * ```ts
   * tensor([0, 0.5]).atanh().toArray(); // [0, 0.5493]
   * ```
   */
  atanh<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"atanh", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `atanh` in place.
   *
   * @example
   * ```ts
   * tensor([0, 0.5]).atanh_().toArray(); // [0, 0.5493]
   * ```
   */
  atanh_<Self extends TensorLike, Gate = unknown>(this: Floating<"atanh_", Self, Gate>): Self;

  /**
   * Each element, from degrees to radians. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 180]).deg2rad().toArray(); // [0, 3.1416]
   * ```
   */
  deg2rad<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"deg2rad", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `deg2rad` in place.
   *
   * @example
   * ```ts
   * tensor([0, 180]).deg2rad_().toArray(); // [0, 3.1416]
   * ```
   */
  deg2rad_<Self extends TensorLike, Gate = unknown>(this: Floating<"deg2rad_", Self, Gate>): Self;

  /**
   * Each element, from radians to degrees. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).rad2deg().toArray(); // [0, 57.296]
   * ```
   */
  rad2deg<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"rad2deg", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `rad2deg` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).rad2deg_().toArray(); // [0, 57.296]
   * ```
   */
  rad2deg_<Self extends TensorLike, Gate = unknown>(this: Floating<"rad2deg_", Self, Gate>): Self;

  /**
   * The angle in radians, from -π to π, of each point whose y is in this tensor and whose x is in `other`.
   * Shapes broadcast; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, 1]).atan2(tensor([1, -1])).toArray(); // [0.7854, 2.3562]
   * ```
   */
  atan2<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"atan2", Self, Other>,
    options?: ArithmeticOptions<"atan2", Self, Other, Out>,
  ): ArithmeticResult<"atan2", Self, Other>;

  /**
   * `atan2` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1, 1]).atan2_(tensor([1, -1])).toArray(); // [0.7854, 2.3562]
   * ```
   */
  atan2_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"atan2_", Self, Other>,
  ): Self;

  /**
   * `sqrt(x² + y²)` of each pair, with no overflow on the way. Shapes broadcast and dtypes promote, and one
   * operand must be a float.
   *
   * @example
   * ```ts
   * tensor([3, 5]).hypot(tensor([4, 12])).toArray(); // [5, 13]
   * ```
   */
  hypot<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"hypot", Self, Other>,
    options?: ArithmeticOptions<"hypot", Self, Other, Out>,
  ): ArithmeticResult<"hypot", Self, Other>;

  /**
   * `hypot` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([3, 5]).hypot_(tensor([4, 12])).toArray(); // [5, 13]
   * ```
   */
  hypot_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"hypot_", Self, Other>,
  ): Self;
}

defineMethods<TrigonometryMethods>({
  tan: trigonometry.tan,
  tan_: trigonometry.tan_,
  asin: trigonometry.asin,
  asin_: trigonometry.asin_,
  acos: trigonometry.acos,
  acos_: trigonometry.acos_,
  atan: trigonometry.atan,
  atan_: trigonometry.atan_,
  sinh: trigonometry.sinh,
  sinh_: trigonometry.sinh_,
  cosh: trigonometry.cosh,
  cosh_: trigonometry.cosh_,
  asinh: trigonometry.asinh,
  asinh_: trigonometry.asinh_,
  acosh: trigonometry.acosh,
  acosh_: trigonometry.acosh_,
  atanh: trigonometry.atanh,
  atanh_: trigonometry.atanh_,
  deg2rad: trigonometry.deg2rad,
  deg2rad_: trigonometry.deg2rad_,
  rad2deg: trigonometry.rad2deg,
  rad2deg_: trigonometry.rad2deg_,
  atan2: trigonometry.atan2,
  atan2_: trigonometry.atan2_,
  hypot: trigonometry.hypot,
  hypot_: trigonometry.hypot_,
});

// Horner's rule, a few coefficients a call and the highest power first. The tables that use it are Chebyshev
// fits, whose functions and intervals are given beside them.
import { multiplyAdd, splat } from "./vector";

/** `higher * x + coefficient`. @inline */
export function horner1<Lane>(x: v128, higher: v128, coefficient: f64): v128 {
  return multiplyAdd<Lane>(higher, x, splat<Lane>(coefficient));
}

/** @inline */
export function horner2<Lane>(x: v128, higher: v128, first: f64, second: f64): v128 {
  return horner1<Lane>(x, horner1<Lane>(x, higher, first), second);
}

/** @inline */
export function horner3<Lane>(x: v128, higher: v128, first: f64, second: f64, third: f64): v128 {
  return horner1<Lane>(x, horner2<Lane>(x, higher, first, second), third);
}

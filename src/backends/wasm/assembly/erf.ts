import { expOfNegative, withSignOf } from "./exponential";
import { horner2, horner3 } from "./polynomial";
import { multiplyAdd, splat } from "./vector";

/** erf x for x from 0 to 1. The fit is of erf(x) / x - 1, in x². @inline */
function nearErf<Lane>(x: v128, squared: v128): v128 {
  let fit: v128;
  if (sizeof<Lane>() === 4) {
    fit = horner3<Lane>(
      squared,
      splat<Lane>(7.875875063e-5),
      -8.016864287e-4,
      0.005189087423,
      -0.02685421201,
    );
    fit = horner3<Lane>(squared, fit, 0.1128359472, -0.3761262667, 0.1283791658);
  } else {
    fit = splat<Lane>(5.957176147748911e-11);
    fit = horner3<Lane>(squared, fit, -1.1372848856791674e-9, 1.4659775274047436e-8, -1.6350312701054695e-7);
    fit = horner3<Lane>(squared, fit, 1.6461000484121368e-6, -1.4925595266831182e-5, 1.205533111164271e-4);
    fit = horner3<Lane>(squared, fit, -8.54832698083379e-4, 0.0052239776248180145, -0.026866170645076792);
    fit = horner3<Lane>(squared, fit, 0.11283791670954879, -0.3761263890318375, 0.1283791670955126);
  }
  return multiplyAdd<Lane>(fit, x, x);
}

/** 1 - erf x, from 1 to where erf rounds to 1. The fit is of e^(x²) erfc x, in (x - 2) / (x + 2). @inline */
function farErfc<Lane>(x: v128, squared: v128): v128 {
  const two = splat<Lane>(2);
  const mapped = v128.div<Lane>(v128.sub<Lane>(x, two), v128.add<Lane>(x, two));
  let fit: v128;
  if (sizeof<Lane>() === 4) {
    fit = horner3<Lane>(mapped, splat<Lane>(-8.379754387e-4), 0.006811140131, 0.003732371759, -0.07896830613);
    fit = horner3<Lane>(mapped, fit, 0.2416582015, -0.4271859898, 0.2553956763);
  } else {
    fit = horner2<Lane>(
      mapped,
      splat<Lane>(3.917059299925389e-6),
      1.820143195975009e-6,
      -1.4067532694582058e-5,
    );
    fit = horner3<Lane>(mapped, fit, -2.7647305443610053e-5, 2.754312818566672e-5, 1.7436697232946864e-4);
    fit = horner3<Lane>(mapped, fit, 4.3554202452705896e-5, -9.819773208131022e-4, -8.471431980760424e-4);
    fit = horner3<Lane>(mapped, fit, 0.006997461747753573, 0.00373289240349224, -0.07897858101585253);
    fit = horner3<Lane>(mapped, fit, 0.24165819424246987, -0.4271858474139579, 0.25539567631050575);
  }
  return v128.mul<Lane>(fit, expOfNegative<Lane>(v128.neg<Lane>(squared)));
}

/** @elementwise float32 float64 @inline */
export function erf<Lane>(value: v128): v128 {
  const one = splat<Lane>(1);
  const x = v128.pmin<Lane>(v128.abs<Lane>(value), splat<Lane>(sizeof<Lane>() === 4 ? 4 : 6));
  const squared = v128.mul<Lane>(x, x);
  const far = v128.sub<Lane>(one, farErfc<Lane>(x, squared));
  return withSignOf<Lane>(v128.bitselect(nearErf<Lane>(x, squared), far, v128.lt<Lane>(x, one)), value);
}

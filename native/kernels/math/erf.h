#pragma once
#include "exponential.h"

/** Of erf(x) / x - 1, in x², for x up to 1. */
static const Element NEAR_ERF_FIT[] = {
#ifdef FOR_float32
    7.875875063e-5, -8.016864287e-4, 0.005189087423, -0.02685421201,
    0.1128359472,   -0.3761262667,   0.1283791658,
#else
    5.957176147748911e-11, -1.1372848856791674e-9, 1.4659775274047436e-8, -1.6350312701054695e-7,
    1.6461000484121368e-6, -1.4925595266831182e-5, 1.205533111164271e-4,  -8.54832698083379e-4,
    0.0052239776248180145, -0.026866170645076792,  0.11283791670954879,   -0.3761263890318375,
    0.1283791670955126,
#endif
};

/** Of e^(x²) erfc x, in (x - 2) / (x + 2), from 1 to where erf rounds to 1. */
static const Element FAR_ERFC_FIT[] = {
#ifdef FOR_float32
    -8.379754387e-4, 0.006811140131, 0.003732371759, -0.07896830613,
    0.2416582015,    -0.4271859898,  0.2553956763,
#else
    3.917059299925389e-6,  1.820143195975009e-6,  -1.4067532694582058e-5, -2.7647305443610053e-5,
    2.754312818566672e-5,  1.7436697232946864e-4, 4.3554202452705896e-5,  -9.819773208131022e-4,
    -8.471431980760424e-4, 0.006997461747753573,  0.00373289240349224,    -0.07897858101585253,
    0.24165819424246987,   -0.4271858474139579,   0.25539567631050575,
#endif
};

INLINE Vector error_function(Vector given) {
  Vector x = at_most(absolute(given), splat(BY_WIDTH(4, 6))), squared = x * x;
  Vector inner = fused(POLYNOMIAL(squared, NEAR_ERF_FIT), x, x), mapped = (x - 2) / (x + 2);
  Vector outer = fused(-POLYNOMIAL(mapped, FAR_ERFC_FIT), exp_of_negative(-squared), splat(1));
  return with_sign_of(choose((Mask)(x < 1), inner, outer), given);
}

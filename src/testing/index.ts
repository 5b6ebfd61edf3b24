export { assertClose, type CloseOptions, type NestedValues } from "./assert-close.js";
export { AssertionError } from "./errors.js";
export { expectShape } from "./expect-shape.js";
export { gradcheck, type GradcheckOptions } from "./gradcheck.js";
export { type MatcherResult, tensorMatchers, type TensorMatchers } from "./matchers.js";

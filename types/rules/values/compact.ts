import type { RequireDType } from "../../core/dtype.js";
import type { WithHint } from "../../core/fail.js";

/** Only `float32` has encodings. */
export type CompactRule<Boxed> = WithHint<
  RequireDType<Boxed, "float32", "compact: needs float32">,
  'Convert it with to("float32")'
>;

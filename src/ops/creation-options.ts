import type { DType } from "../../types/dtype.js";
import { checkDType } from "../storage/dtype.js";
import { checkOptions } from "./arguments.js";

/** The options of every function that makes a tensor, as a caller may have written them. */
export interface CreationOptions {
  readonly dtype?: DType | undefined;
  readonly requiresGrad?: boolean | undefined;
}

/** Checks the options, where `others` are the operation's own, and gives the dtype if one is asked for. */
export function requestedDType(
  operation: string,
  options: CreationOptions | undefined,
  ...others: string[]
): DType | undefined {
  if (options === undefined) return undefined;
  checkOptions(operation, options, [...others, "dtype", "requiresGrad"]);
  return options.dtype === undefined ? undefined : checkDType(operation, options.dtype);
}

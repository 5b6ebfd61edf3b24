import { outsideOperation } from "../../core/caller.js";
import { withTemporaries } from "../../core/scope.js";
import { checkNotPromised, checkSynchronous } from "../arguments.js";

export function scope<Result>(compute: () => Result): Result {
  checkSynchronous("scope", compute);
  return checkNotPromised(
    "scope",
    withTemporaries(() => outsideOperation(compute)),
  );
}

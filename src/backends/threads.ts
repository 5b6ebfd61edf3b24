import { showValue } from "../core/show.js";
import { MAX_THREADS } from "../memory/address-space.js";
import { limitAddonThreads } from "./native/addon.js";
import { limitThreads } from "./wasm/thread-pool.js";

/** Sets how many threads a large operation may use, the caller's included. Results do not depend on it. */
export function setThreads(count: number): void {
  if (!Number.isInteger(count) || count < 1 || count > MAX_THREADS) {
    throw new RangeError(
      `setThreads: expected a whole number from 1 to ${MAX_THREADS}; got ${showValue(count)}`,
    );
  }
  limitAddonThreads(count);
  limitThreads(count);
}

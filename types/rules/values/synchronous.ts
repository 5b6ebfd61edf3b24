import type { Fail } from "../../core/fail.js";
import type { IsAny, Settled } from "../../size/probe.js";

type RefusePromise<Operation extends string, Returned> =
  IsAny<Returned> extends true
    ? Operation
    : Returned extends PromiseLike<unknown> | AsyncIterable<unknown>
      ? Fail<`${Operation}: the function must be synchronous. Await outside it`>
      : Operation;

/** Refuses a callback that returns a promise. A generic result passes, and is checked at run time. */
export type CheckSynchronous<Operation extends string, Returned, Gate> = RefusePromise<
  Operation,
  Settled<Returned, undefined, Gate>
>;

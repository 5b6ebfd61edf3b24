// Most operations are made of others. Messages that come later, from the backward pass or from a back end that
// queues its work, must still name the one that the user called.
let current: string | undefined;

export function calledOperation(): string | undefined {
  return current;
}

/** Sets the public operation that is running, and gives the one to put back when it ends. */
export function enterOperation(name: string | undefined): string | undefined {
  const outer = current;
  current = name;
  return outer;
}

/** Runs work that is no part of the public operation around it, such as a user's callback. */
export function outsideOperation<Result>(compute: () => Result): Result {
  const outer = enterOperation(undefined);
  try {
    return compute();
  } finally {
    enterOperation(outer);
  }
}

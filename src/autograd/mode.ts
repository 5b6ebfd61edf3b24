let recording = true;

/** Whether operations add themselves to the gradient graph. */
export function isRecording(): boolean {
  return recording;
}

export function withoutRecording<Result>(compute: () => Result): Result {
  const before = recording;
  recording = false;
  try {
    return compute();
  } finally {
    recording = before;
  }
}

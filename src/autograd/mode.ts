let recording = true;

/** Whether operations add themselves to the gradient graph. */
export function isRecording(): boolean {
  return recording;
}

export function withRecording<Result>(isOn: boolean, compute: () => Result): Result {
  const before = recording;
  recording = isOn;
  try {
    return compute();
  } finally {
    recording = before;
  }
}

export function withoutRecording<Result>(compute: () => Result): Result {
  return withRecording(false, compute);
}

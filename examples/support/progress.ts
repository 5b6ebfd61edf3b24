const BAR_WIDTH = 30;

/** Redraws a progress bar in place. A log file or a pipe gets one line for each tenth of the work. */
export function showProgress(done: number, total: number, note: string): void {
  const filled = Math.round((done / total) * BAR_WIDTH);
  const count = String(done).padStart(String(total).length);
  const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${count}/${total}  ${note}`;
  if (process.stdout.isTTY) process.stdout.write(`\r${line}${done === total ? "\n" : ""}`);
  else if (done % Math.ceil(total / 10) === 0 || done === total) console.log(line);
}

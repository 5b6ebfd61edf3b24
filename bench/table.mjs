/** Three significant figures, without an exponent. */
export function figure(value) {
  return value === undefined ? "none" : value >= 1000 ? value.toFixed(0) : value.toPrecision(3);
}

/** A Markdown table whose columns line up in a terminal too. */
export function table(header, rows) {
  const widths = header.map((_, column) =>
    Math.max(3, ...[header, ...rows].map((row) => row[column].length)),
  );
  const line = (cells) =>
    `| ${cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join(" | ")} |`;
  const rule = widths.map((width, column) =>
    column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`,
  );
  return [header, rule, ...rows].map(line).join("\n");
}

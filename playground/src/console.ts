// A `console` whose every method reports to the page.
import { describe, showText } from "./describe.js";
import type { Printed } from "./messages.js";

/** A loop that printed without end would otherwise keep the page too busy to see Stop. */
const MOST_CALLS = 500;

const CONVERSIONS: Record<string, (value: unknown) => unknown> = {
  "%d": (value) => Number(value),
  "%i": (value) => Math.trunc(Number(value)),
  "%f": (value) => Number(value),
  "%c": () => "", // a style
};

/** Fills the `%s` and the like of a first argument from the arguments after it. */
function substitute(values: readonly unknown[]): readonly unknown[] {
  const [format, ...rest] = values;
  if (typeof format !== "string" || rest.length === 0) return values;
  const text = format.replaceAll(/%[sdifoOc%]/g, (mark) => {
    if (mark === "%%") return "%";
    if (rest.length === 0) return mark;
    const value = rest.shift();
    return showText([mark in CONVERSIONS ? CONVERSIONS[mark](value) : value]);
  });
  return [text, ...rest];
}

/** `where` names the lines of the user's code that are being run. */
export function createConsole(send: (printed: Printed) => void, where: () => string[]): Partial<Console> {
  const counts = new Map<string, number>();
  const timers = new Map<string, number>();
  let calls = 0;
  let indent = "";

  function print(entries: () => Printed[]): void {
    if (++calls === MOST_CALLS + 1)
      send({ kind: "note", text: `Only the first ${MOST_CALLS} outputs are shown.` });
    if (calls > MOST_CALLS) return;
    for (const entry of entries()) {
      send(entry.kind === "tensor" ? entry : { ...entry, text: entry.text.replaceAll(/^/gm, indent) });
    }
  }

  const log = (...values: unknown[]): void => print(() => describe(substitute(values)));
  const error = (...values: unknown[]): void =>
    print(() => [{ kind: "error", text: showText(substitute(values)) }]);

  function group(...values: unknown[]): void {
    if (values.length > 0) log(...values);
    indent += "  ";
  }

  function timeLog(label = "default", ...values: unknown[]): void {
    const start = timers.get(label);
    if (start === undefined) error(`The timer "${label}" was not started`);
    else log("%s: %s ms", label, (performance.now() - start).toFixed(2), ...values);
  }

  return {
    log,
    info: log,
    debug: log,
    dirxml: log,
    dir: (value: unknown) => log(value),
    table: (value: unknown) => log(value),
    error,
    warn: error,
    assert(condition?: unknown, ...values: unknown[]) {
      if (!condition)
        error(values.length > 0 ? "Assertion failed:" : "Assertion failed", ...substitute(values));
    },
    trace: (...values: unknown[]) => log("Trace:", ...substitute(values), `(${where().join(", from ")})`),
    group,
    groupCollapsed: group,
    groupEnd: () => void (indent = indent.slice(2)),
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = "default") => void counts.delete(label),
    time(label = "default") {
      if (timers.has(label)) error(`The timer "${label}" has already started`);
      else timers.set(label, performance.now());
    },
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      timers.delete(label);
    },
    clear: () => print(() => [{ kind: "note", text: "console.clear() leaves the output as it is." }]),
  };
}

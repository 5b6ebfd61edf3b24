// Completes a shader with the bindings that all share, and with the library's functions that it calls.
import { ELEMENTARY } from "./elementary.js";
import { INTEGERS } from "./integers.js";
import { NUMBERS } from "./numbers.js";
import { SPECIAL } from "./special.js";

/** The first word tells whether any check comes earlier in the run. The second is this launch's key. */
const PRELUDE = `
@group(0) @binding(0) var<uniform> words: array<vec4i, 256>;
@group(0) @binding(1) var<storage, read_write> status: array<atomic<i32>, 2>;
const PI = 3.141592653589793;
const LN2 = 0.6931471805599453;

fn raise(bits: i32) {
  if (atomicMax(&status[0], words[0].y) <= words[0].y) { atomicStore(&status[1], bits); }
}

fn isHalted() -> bool { return words[0].x != 0 && atomicLoad(&status[0]) > words[0].y; }
`;

/** By name. In the library's text, a blank line parts each function from the next. */
const LIBRARY = new Map(
  [NUMBERS, INTEGERS, ELEMENTARY, SPECIAL]
    .flatMap((text) => text.split("\n\n"))
    .map((definition) => [/^fn (\w+)/m.exec(definition)?.[1], definition]),
);

export function linkProgram(source: string): string {
  const parts = new Set([source]);
  for (const part of parts) {
    for (const [, called] of part.matchAll(/(\w+)\(/g)) parts.add(LIBRARY.get(called) ?? source);
  }
  return [PRELUDE, ...parts].join("\n");
}

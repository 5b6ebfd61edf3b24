// Work that goes a line at a time. A short line has one thread, and a long one a team: a whole workgroup.
import { Layout } from "../../../core/layout.js";
import type { Operand } from "../../kernels.js";
import { type Code, GROUP_SIZE, queueGroups, queueThreads, type Shader } from "../shader.js";

/**
 * The most turns that one thread's loops should take in all. Systems reset a GPU whose shader runs for long, and Mesa's
 * software driver silently leaves a loop after 65,535.
 */
export const MOST_TURNS = 2 ** 15;
const LARGEST_TEAM = 256;
/** Beyond this length, a kernel that goes along a line several times must take several elements at each turn. */
const LONGEST_PLAIN_LINE = (MOST_TURNS / 4) * LARGEST_TEAM;
const ELEMENTS_A_TURN = 16;

export interface Team {
  readonly size: number;
  /** Runs `body` for this thread's share of each `at` from `start` up to `end`. */
  share(end: Code, body: Code, start?: Code): Code;
  /** Combines one value from each thread, and gives the result to all. `combine` is an expression in `x` and `y`. */
  fold(type: Code, combine: Code, own: Code): Code;
}

/** Where a line's elements are not neighbours in memory, neighbouring threads had better take different lines. */
export function teamSizeFor(lines: number, length: number, isAdjacent: boolean): number {
  if (length < GROUP_SIZE || (!isAdjacent && lines >= 1024 && length <= 512)) return 1;
  return length > 4096 ? LARGEST_TEAM : GROUP_SIZE;
}

function teamOf(shader: Shader, size: number, isUnrolled: boolean): Team {
  const squads = Math.sqrt(size);
  return {
    size,
    share(end, body, start = "0") {
      const next = isUnrolled ? ` at += ${size}; if (at >= ${end}) { break; } { ${body} }` : "";
      const turn = `{ ${body} }${next.repeat(ELEMENTS_A_TURN - 1)}`;
      return `for (var at = ${start} + ${size === 1 ? 0 : "member"}; at < ${end}; at += ${size}) { ${turn} }`;
    },
    fold(type, combine, own) {
      if (size === 1) return own;
      const fold = shader.declare(
        "fold",
        (name) => `var<workgroup> ${name}_parts: array<${type}, ${size + squads}>;
          fn ${name}_squad(first: i32) -> ${type} {
            var x = ${name}_parts[first];
            for (var at = 1; at < ${squads}; at++) { let y = ${name}_parts[first + at]; x = ${combine}; }
            return x;
          }
          fn ${name}(own: ${type}, member: i32) -> ${type} {
            ${name}_parts[member] = own;
            workgroupBarrier();
            if (member < ${squads}) { ${name}_parts[${size} + member] = ${name}_squad(member * ${squads}); }
            workgroupBarrier();
            return ${name}_squad(${size});
          }`,
      );
      return `${fold}(${own}, member)`;
    },
  };
}

/** Queues a team for each `index` below `count`. In each, `isLeader` holds for one thread. */
export function queueTeams(
  count: number,
  size: number,
  write: (shader: Shader, team: Team) => Code,
  isUnrolled: boolean = false,
): void {
  const body = (shader: Shader): Code => write(shader, teamOf(shader, size, isUnrolled));
  if (size === 1) queueThreads(count, (shader) => `let isLeader = true; ${body(shader)}`);
  else queueGroups(count, size, (shader) => `let index = group; let isLeader = member == 0; ${body(shader)}`);
}

/** The lines of an operand along an axis. One of rank 0 is a line of one element. */
export interface Lines {
  /** Where each starts. */
  readonly starts: Layout;
  readonly count: number;
  readonly length: number;
  readonly step: number;
}

export function linesAlong({ layout }: Operand, axis: number): Lines {
  const starts = layout.pickAxes([...layout.shape.keys()].filter((other) => other !== axis));
  return { starts, count: starts.numel, length: layout.shape[axis] ?? 1, step: layout.strides[axis] ?? 1 };
}

/** Queues a team for each line. */
export function queueLines(
  { count, length, step }: Lines,
  write: (shader: Shader, team: Team) => Code,
): void {
  queueTeams(length && count, teamSizeFor(count, length, step === 1), write, length > LONGEST_PLAIN_LINE);
}

export interface LineAccess {
  /** A statement, after which the other members may be used. */
  readonly opening: Code;
  readonly get: (at: Code) => Code;
  readonly set: (at: Code, value: Code) => Code;
}

/** The elements of line number `line`. The operand is bound only in the ways that it is used. */
export function lineAccess(shader: Shader, operand: Operand, axis: number, line: Code = "index"): LineAccess {
  const { starts, step } = linesAlong(operand, axis);
  const [start, stride] = [shader.declare("start", () => ""), shader.int(step)];
  return {
    opening: `let ${start} = ${shader.locator(starts)(line)};`,
    get: (at) => shader.reads(operand)(`${start} + (${at}) * ${stride}`),
    set: (at, value) => shader.writesTo(operand)(`${start} + (${at}) * ${stride}`, value),
  };
}

export function openings(...lines: readonly LineAccess[]): Code {
  return lines.map(({ opening }) => opening).join("\n");
}

/** A row-major layout like that of `operand`, but for its size along an axis. */
export function resizedAlong({ layout }: Operand, axis: number, size: number): Layout {
  return Layout.rowMajor(layout.shape.map((own, other) => (other === axis ? size : own)));
}

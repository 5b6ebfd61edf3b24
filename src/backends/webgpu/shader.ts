// Builds the WGSL of one dispatch. Sizes, strides and numbers are parameters and not text, so that one pipeline serves
// every shape, and nothing of the user's ever becomes code.
import type { DType } from "../../../types/dtype.js";
import { calledOperation } from "../../core/caller.js";
import { SCALE_BLOCK } from "../../core/encodings.js";
import { Layout } from "../../core/layout.js";
import type { Operand } from "../kernels.js";
import { planLoops } from "../plan.js";
import type { Resident } from "./resident.js";
import { openTape, type Source, type Target } from "./tape.js";

/** Text in WGSL. */
export type Code = string;

/** An element, by its distance from the operand's first. */
export type Load = (at: Code) => Code;
export type Store = (at: Code, value: Code) => Code;

/** The error for a check that failed, given the bits of the value that failed it. */
export type Refusal = (bits: number) => Error;

export interface Launch {
  readonly source: Code;
  /** The first two are left for the run to fill: see `wgsl/link.ts`. */
  readonly words: number[];
  readonly residents: readonly Resident[];
  /** For each resident. */
  readonly writes: readonly boolean[];
  readonly groups: number;
  readonly refusal: Refusal | undefined;
}

/** Threads in a workgroup, unless a kernel says otherwise. */
export const GROUP_SIZE = 64;

const scratch = new Float32Array(1);
const scratchBits = new Int32Array(scratch.buffer);

export function floatOfBits(bits: number): number {
  scratchBits[0] = bits;
  return scratch[0];
}

export function wordType(dtype: DType): "f32" | "i32" {
  return dtype === "float32" ? "f32" : "i32";
}

/** The fewest loops that visit the elements of `layout` in row-major order, outermost first. */
export function loopsOf(layout: Layout): { sizes: readonly number[]; steps: readonly number[] } {
  if (layout.isContiguous) return { sizes: [layout.numel], steps: [1] };
  const { sizes, strides } = planLoops(layout.shape, [Layout.rowMajor(layout.shape), layout]);
  return { sizes, steps: strides[1] };
}

export class Shader {
  refusal: Refusal | undefined;
  private readonly words = [0, 0];
  private readonly residents: Resident[] = [];
  private readonly writes: boolean[] = [];
  private readonly declarations: Code[] = [];

  /** `operation` is the public one that this is part of, for messages. */
  constructor(readonly operation: string = calledOperation() ?? "run") {}

  int(value: number): Code {
    const at = this.words.push(value) - 1;
    return `words[${at >> 2}].${"xyzw"[at & 3]}`;
  }

  float(value: number): Code {
    scratch[0] = value;
    return `bitcast<f32>(${this.int(scratchBits[0])})`;
  }

  number(dtype: DType, value: number): Code {
    return dtype === "float32" ? this.float(value) : this.int(value);
  }

  /** Adds a declaration, under a name that no other has, and gives that name. */
  declare(stem: string, write: (name: Code) => Code): Code {
    const at = this.declarations.push("") - 1;
    this.declarations[at] = write(`${stem}_${at}`);
    return `${stem}_${at}`;
  }

  /** Turns the row-major number of an element of `layout` into its distance from the first. */
  locator(layout: Layout): (index: Code) => Code {
    const { sizes, steps } = loopsOf(layout);
    const outermost = this.int(steps[0]);
    if (sizes.length === 1) return (index) => `(${index}) * ${outermost}`;
    let inner = "";
    for (let loop = sizes.length - 1; loop > 0; loop--) {
      const size = `u32(${this.int(sizes[loop])})`;
      inner += `at += i32(rest % ${size}) * ${this.int(steps[loop])}; rest /= ${size};\n`;
    }
    const locate = this.declare(
      "locate",
      (name) => `fn ${name}(index: i32) -> i32 {
        var rest = u32(index); var at = 0;
        ${inner} return at + i32(rest) * ${outermost};
      }`,
    );
    return (index) => `${locate}(${index})`;
  }

  reads(operand: Operand): Load {
    return this.loadFrom(openTape().source(operand));
  }

  /** Reads by row-major number, whatever the layout. */
  readsInOrder(operand: Operand): Load {
    const [load, locate] = [this.reads(operand), this.locator(operand.layout)];
    return (index) => load(locate(index));
  }

  writesTo(operand: Operand): Store {
    return this.storeTo(openTape().target(operand));
  }

  /** Compact values are widened here, so every kernel takes them. */
  loadFrom({ dtype, layout, resident, constant }: Source): Load {
    if (resident === undefined) {
      const value = this.number(dtype, constant);
      return () => value;
    }
    const [data, offset] = [this.bind(resident, false), this.int(layout.offset)];
    if (resident.encoding === undefined) return (at) => `${data}[${offset} + ${at}]`;
    const widened = {
      bfloat16: () => `bitcast<f32>((${data}[at / 2] >> (16 * (at % 2))) << 16)`,
      float16: () => `widenHalf((bitcast<u32>(${data}[at / 2]) >> (16 * (at % 2))) & 0xffff)`,
      int8: () =>
        `f32(extractBits(${data}[at / 4], 8 * (at % 4), 8)) *
         bitcast<f32>(${data}[u32(${this.int(resident.scalesAt)}) + at / ${SCALE_BLOCK}])`,
    }[resident.encoding]();
    const widen = this.declare("widen", (name) => `fn ${name}(at: u32) -> f32 { return ${widened}; }`);
    return (at) => `${widen}(u32(${offset} + ${at}))`;
  }

  /** Once a check has failed, nothing that already had values is changed. */
  storeTo({ layout, resident, isFresh }: Target): Store {
    const [data, offset] = [this.bind(resident, true), this.int(layout.offset)];
    return (at, value) => `${isFresh ? "" : "if (!isHalted())"} { ${data}[${offset} + ${at}] = ${value}; }`;
  }

  /** Call it if the code may `raise` a fault because an `int64` has outgrown its word. */
  watchOverflow(): void {
    const { operation } = this;
    this.refusal = () =>
      new RangeError(
        `${operation}: an int64 result does not fit the GPU's 32 bits. Compute it outside gpu.run`,
      );
  }

  /** `body` sees its workgroup's number as `group`, and its own number within that as `member`. */
  finish(groups: number, size: number, body: Code): Launch {
    const { words, residents, writes, refusal } = this;
    let source = "";
    residents.forEach(({ dtype, encoding }, binding) => {
      const [access, type] = [writes[binding] ? "read_write" : "read", encoding ? "i32" : wordType(dtype)];
      source += `@group(1) @binding(${binding}) var<storage, ${access}> data${binding}: array<${type}>;\n`;
    });
    source += `${this.declarations.join("\n")}
      @compute @workgroup_size(${size})
      fn main(@builtin(workgroup_id) groupId: vec3u, @builtin(num_workgroups) grid: vec3u,
              @builtin(local_invocation_index) lane: u32) {
        let group = i32(groupId.y * grid.x + groupId.x);
        let member = i32(lane);
        if (group >= ${this.int(groups)}) { return; }
        ${body}
      }`;
    return { source, words, residents, writes, groups, refusal };
  }

  /** `body` runs once for each `index` below `count`. */
  finishForEach(count: number, body: Code): Launch {
    const opening = `let index = group * ${GROUP_SIZE} + member; if (index >= ${this.int(count)}) { return; }`;
    return this.finish(Math.ceil(count / GROUP_SIZE), GROUP_SIZE, `${opening}\n${body}`);
  }

  /** WebGPU does not let a buffer that is written be bound twice. */
  private bind(resident: Resident, isWritten: boolean): Code {
    const known = this.residents.indexOf(resident);
    const binding = known >= 0 ? known : this.residents.push(resident) - 1;
    this.writes[binding] = this.writes[binding] === true || isWritten;
    return `data${binding}`;
  }
}

/** Queues `groups` workgroups of `size` threads. */
export function queueGroups(groups: number, size: number, write: (shader: Shader) => Code): void {
  if (groups === 0) return;
  const shader = new Shader();
  openTape().steps.push(shader.finish(groups, size, write(shader)));
}

/** Queues a thread for each `index` below `count`. */
export function queueThreads(count: number, write: (shader: Shader) => Code): void {
  if (count === 0) return;
  const shader = new Shader();
  openTape().steps.push(shader.finishForEach(count, write(shader)));
}

// Joins runs of elementwise steps into single shaders. A value then passes from step to step in a register, and goes to
// memory only if something later reads it.
import { calledOperation } from "../../core/caller.js";
import type { Operand } from "../kernels.js";
import type { Resident } from "./resident.js";
import { type Code, type Launch, loopsOf, Shader } from "./shader.js";
import { openTape, type Source, type Tape, type Target } from "./tape.js";

/** With more, a shader would take long to compile, and might run out of parameters. */
const MOST_STEPS = 24;
const MOST_PLACES = 16;

/** The result for one element, given those of the inputs. */
export type ElementFormula = (shader: Shader, ...inputs: Code[]) => Code;

export interface MapStep {
  readonly operation: string | undefined;
  readonly out: Target;
  /** In the shape of `out`. */
  readonly inputs: readonly Source[];
  readonly formula: ElementFormula;
  /** Such a step is never fused, so that it is known where the run stopped. */
  readonly mayOverflow: boolean;
}

export function queueMap(
  out: Operand,
  operands: readonly Operand[],
  formula: ElementFormula,
  mayOverflow: boolean = false,
): void {
  const { shape, numel } = out.layout;
  if (numel === 0) return;
  const tape = openTape();
  const inputs = operands.map(({ storage, layout }) =>
    tape.source({ storage, layout: layout.broadcastTo(shape) }),
  );
  tape.steps.push({ operation: calledOperation(), out: tape.target(out), inputs, formula, mayOverflow });
}

/** Two operands of a resident have the same route if each thread meets the same element in both. */
function routeOf({ layout }: Source): string {
  if (layout.isContiguous) return String(layout.offset);
  const { sizes, steps } = loopsOf(layout);
  return `${layout.offset} ${sizes.join()} ${steps.join()}`;
}

/** The elements of a resident along one route. */
interface Place {
  readonly resident: Resident;
  readonly route: string;
  /** Whether the chain reads it before any write. */
  readonly isLoaded: boolean;
  readonly isWritten: boolean;
}

/** Whether anything after a step on the tape can see a resident. */
type Outlives = (resident: Resident) => boolean;

class Chain {
  readonly steps: MapStep[] = [];
  private places: Place[] = [];

  constructor(private readonly mostBindings: number) {}

  /** Adds `step`, unless a thread would then depend on another's work, or the shader would be too large. */
  admit(step: MapStep, outlives: Outlives): boolean {
    const [first] = this.steps;
    if (first !== undefined) {
      const isAlike = step.out.layout.numel === first.out.layout.numel;
      if (!isAlike || step.mayOverflow || first.mayOverflow || this.steps.length === MOST_STEPS) return false;
    }
    const places = [...this.places];
    for (const operand of [...step.inputs, step.out]) {
      const { resident } = operand;
      if (resident === undefined) continue;
      const [route, isWritten] = [routeOf(operand), operand === step.out];
      const clashes = (old: Place): boolean =>
        old.resident === resident && old.route !== route && (old.isWritten || isWritten);
      if (this.places.some(clashes)) return false;
      const at = places.findIndex((old) => old.resident === resident && old.route === route);
      if (at < 0) places.push({ resident, route, isLoaded: !isWritten, isWritten });
      else if (isWritten) places[at] = { ...places[at], isWritten };
    }
    const inMemory = places.filter(({ resident, isLoaded }) => isLoaded || outlives(resident));
    const bindings = new Set(inMemory.map(({ resident }) => resident)).size;
    if (first !== undefined && (inMemory.length > MOST_PLACES || bindings > this.mostBindings)) return false;
    this.places = places;
    this.steps.push(step);
    return true;
  }
}

/** Gives nothing if no result `isNeeded`. */
function launchOfChain(
  steps: readonly MapStep[],
  isNeeded: (resident: Resident) => boolean,
): Launch | undefined {
  const [{ operation, out, mayOverflow }] = steps;
  const shader = new Shader(operation ?? "run");
  if (mayOverflow) shader.watchOverflow();
  const lines: Code[] = [];
  const named = (value: Code): Code => `v${lines.push(`let v${lines.length} = ${value};`) - 1}`;
  const held = new Map<Resident, Map<string, Code>>();
  const hold = (resident: Resident, route: string, value: Code): Code => {
    held.set(resident, (held.get(resident) ?? new Map()).set(route, value));
    return value;
  };
  const valueOf = (input: Source): Code => {
    const { resident, layout } = input;
    if (resident === undefined) return named(shader.loadFrom(input)(""));
    const route = routeOf(input);
    const known = held.get(resident)?.get(route);
    return known ?? hold(resident, route, named(shader.loadFrom(input)(shader.locator(layout)("index"))));
  };
  /** The first write to each resident, which knows whether it had values before. */
  const written = new Map<Resident, Target>();
  for (const step of steps) {
    hold(step.out.resident, routeOf(step.out), named(step.formula(shader, ...step.inputs.map(valueOf))));
    if (!written.has(step.out.resident)) written.set(step.out.resident, step.out);
  }
  const stores = [...written.values()]
    .filter(({ resident }) => isNeeded(resident))
    .map((target) => shader.storeTo(target)(shader.locator(target.layout)("index"), valueOf(target)));
  return stores.length > 0
    ? shader.finishForEach(out.layout.numel, [...lines, ...stores].join("\n"))
    : undefined;
}

function joinSteps({ steps, device }: Tape): (Launch | Chain)[] {
  const lastUses = new Map<Resident | undefined, number>();
  steps.forEach((step, position) => {
    const used =
      "source" in step ? step.residents : [step.out, ...step.inputs].map(({ resident }) => resident);
    for (const resident of used) lastUses.set(resident, position);
  });
  const joined: (Launch | Chain)[] = [];
  steps.forEach((step, position) => {
    const last = joined.at(-1);
    const outlives: Outlives = (resident) => !resident.isFreed || (lastUses.get(resident) ?? 0) > position;
    if ("source" in step) joined.push(step);
    else if (!(last instanceof Chain && last.admit(step, outlives))) {
      const chain = new Chain(device.mostBindings);
      chain.admit(step, outlives);
      joined.push(chain);
    }
  });
  return joined;
}

/** The dispatches that carry out a tape, in order. It works backwards, so that what feeds only dropped work is dropped. */
export function fuseSteps(tape: Tape): Launch[] {
  const launches: Launch[] = [];
  const usedLater = new Set<Resident>();
  const isNeeded = (resident: Resident): boolean => !resident.isFreed || usedLater.has(resident);
  for (const part of joinSteps(tape).reverse()) {
    const launch = part instanceof Chain ? launchOfChain(part.steps, isNeeded) : part;
    if (launch === undefined) continue;
    launches.push(launch);
    for (const resident of launch.residents) usedLater.add(resident);
  }
  return launches.reverse();
}

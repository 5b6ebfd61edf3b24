// Joins runs of elementwise steps into single shaders. A value then passes from step to step in a register, and goes to
// memory only if something later reads it.
import { calledOperation } from "../../core/caller.js";
import type { Operand } from "../kernels.js";
import type { Resident } from "./resident.js";
import { type Code, type Launch, loopsOf, Shader } from "./shader.js";
import { openTape, type Source, type Tape, type Target } from "./tape.js";

/** With more, a shader would take long to compile, and might run out of parameters. */
const MOST_STEPS = 24;
const MOST_PLACES = 24;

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
  isWritten: boolean;
}

class Chain {
  readonly steps: MapStep[] = [];
  private places: Place[] = [];

  constructor(private readonly mostBindings: number) {}

  /** Adds `step`, unless a thread would then depend on another's work, or the shader would be too large. */
  admit(step: MapStep): boolean {
    const [first] = this.steps;
    if (first !== undefined) {
      const isAlike = step.out.layout.numel === first.out.layout.numel;
      if (!isAlike || step.mayOverflow || first.mayOverflow || this.steps.length === MOST_STEPS) return false;
    }
    const added = [step.out, ...step.inputs].flatMap((operand, position) => {
      const { resident } = operand;
      return resident ? [{ resident, route: routeOf(operand), isWritten: position === 0 }] : [];
    });
    const clashes = ({ resident, route, isWritten }: Place): boolean =>
      this.places.some(
        (old) => old.resident === resident && old.route !== route && (old.isWritten || isWritten),
      );
    if (added.some(clashes)) return false;
    const places = [...this.places];
    for (const place of added) {
      const at = places.findIndex(
        ({ resident, route }) => resident === place.resident && route === place.route,
      );
      if (at < 0) places.push(place);
      else if (place.isWritten) places[at] = place;
    }
    // A temporary may yet turn out to need a buffer, if the chain ends before its last use.
    const bindings = new Set(places.map(({ resident }) => resident)).size;
    if (first !== undefined && (places.length > MOST_PLACES || bindings > this.mostBindings)) return false;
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

/** The dispatches that carry out a tape, in order. */
export function fuseSteps({ steps, device }: Tape): Launch[] {
  const joined: (Launch | Chain)[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    if ("source" in step) joined.push(step);
    else if (!(last instanceof Chain && last.admit(step))) {
      const chain = new Chain(device.mostBindings);
      chain.admit(step);
      joined.push(chain);
    }
  }
  const launches: Launch[] = [];
  const usedLater = new Set<Resident>();
  const isNeeded = (resident: Resident): boolean => !resident.isFreed || usedLater.has(resident);
  for (const part of joined.toReversed()) {
    const launch = part instanceof Chain ? launchOfChain(part.steps, isNeeded) : part;
    if (launch === undefined) continue;
    launches.push(launch);
    for (const resident of launch.residents) usedLater.add(resident);
  }
  return launches.reverse();
}

// The JSON files of a checkpoint's folder. Every setting in one must be read, known not to matter, or refused.
import { readFile } from "node:fs/promises";
import path from "node:path";

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Gives `undefined` if the folder has no such file. */
export async function readJson(folder: string, name: string): Promise<Fields | undefined> {
  const file = path.join(folder, name);
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    if (isFields(error) && error.code === "ENOENT") return undefined;
    throw new Error(`${file} cannot be read as JSON: ${error instanceof Error ? error.message : error}`);
  }
  if (isFields(parsed)) return parsed;
  throw new Error(`${file} is not a JSON object`);
}

/** A setting that is `null` counts as absent. */
export class Settings {
  readonly #unread: Set<string>;
  readonly #sections: Settings[] = [];

  /** `ignored` has the settings that the user has said to do without, and `prefix` is the path of a section. */
  constructor(
    private readonly file: string,
    private readonly fields: Fields,
    private readonly ignored: readonly string[],
    private readonly prefix = "",
  ) {
    this.#unread = new Set(Object.keys(fields));
  }

  number(name: string, fallback?: number): number {
    const value = this.#take(name) ?? fallback;
    if (typeof value === "number" && value >= 0) return value;
    throw this.#fault(name, "must be a number, 0 or more");
  }

  size(name: string, fallback?: number): number {
    const value = this.#take(name) ?? fallback;
    if (typeof value === "number" && Number.isInteger(value) && value > 0) return value;
    throw this.#fault(name, "must be a whole number above 0");
  }

  flag(name: string, fallback: boolean): boolean {
    const value = this.#take(name) ?? fallback;
    if (typeof value === "boolean") return value;
    throw this.#fault(name, "must be true or false");
  }

  /** One token or several. */
  tokens(name: string): number[] {
    const values: unknown[] = [this.#take(name) ?? []].flat();
    if (values.every((value) => typeof value === "number")) return values;
    throw this.#fault(name, "must be an id or a list of them");
  }

  /** Refuses any value but these. A list must hold only these. */
  oneOf<const Value>(name: string, implemented: readonly Value[], fallback?: Value): Value {
    const given: unknown[] = [this.#take(name) ?? fallback].flat();
    const chosen = implemented.find((value) => given.every((each) => each === value));
    if (chosen !== undefined) return chosen;
    throw this.#fault(
      name,
      `is implemented only as ${implemented.map((value) => JSON.stringify(value)).join(" or ")}`,
    );
  }

  /** Refuses each of these settings unless it has the value given here. */
  requireDefaults(defaults: Fields): void {
    for (const [name, value] of Object.entries(defaults)) this.oneOf(name, [value], value);
  }

  /** The first of these objects that is there, or else an empty one. */
  section(...names: [string, ...string[]]): Settings {
    const name = names.find((each) => this.has(each)) ?? names[0];
    const fields = this.#take(name) ?? {};
    if (!isFields(fields)) throw this.#fault(name, "must be an object");
    const section = new Settings(this.file, fields, this.ignored, `${this.prefix}${name}.`);
    this.#sections.push(section);
    return section;
  }

  has(name: string): boolean {
    return (this.fields[name] ?? null) !== null && !this.ignored.includes(this.prefix + name);
  }

  /** For settings that cannot change the tokens. */
  passOver(names: RegExp): void {
    for (const name of this.#unread) if (names.test(name)) this.#unread.delete(name);
  }

  /** Refuses what nothing has asked for, unless it is switched off. */
  refuseUnread(): void {
    for (const section of this.#sections) section.refuseUnread();
    const names = [...this.#unread].filter((name) => this.has(name) && this.fields[name] !== false);
    if (names.length === 0) return;
    const listed = names.map((name) => this.prefix + name);
    throw new Error(
      `${this.file} has settings that are not implemented: ${listed.join(", ")}. ` +
        `To run without them, add --ignore ${listed.join(",")}`,
    );
  }

  #take(name: string): unknown {
    this.#unread.delete(name);
    return this.has(name) ? this.fields[name] : undefined;
  }

  #fault(name: string, problem: string): Error {
    const found = this.has(name) ? JSON.stringify(this.fields[name]) : "missing";
    return new Error(`${this.file}: ${this.prefix}${name} ${problem}, but is ${found}`);
  }
}

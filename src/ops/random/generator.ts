import { RandomStream, STATE_WORDS } from "../../backends/js/random/stream.js";
import { showValue } from "../../core/show.js";

/**
 * Where a generator is in its stream, as plain data that survives `JSON.stringify`.
 *
 * @example
 * ```ts
 * const state: GeneratorState = JSON.parse(JSON.stringify(defaultGenerator.getState()));
 * ```
 */
export interface GeneratorState {
  /** The seed that the stream began with, in decimal. */
  readonly seed: string;
  /** The 624 words of MT19937. */
  readonly words: readonly number[];
  /** How many of the words have been used. */
  readonly position: number;
  /** The second of a pair of normal draws, if only the first has been used. */
  readonly spareNormal: number | null;
}

const streams = new WeakMap<object, RandomStream>();

function checkSeed(seed: unknown): bigint {
  const whole = typeof seed === "number" && Number.isInteger(seed) ? BigInt(seed) : seed;
  if (typeof whole === "bigint" && whole >= -(2n ** 63n) && whole < 2n ** 64n)
    return BigInt.asUintN(64, whole);
  throw new RangeError(`manualSeed: a seed is a whole number that fits 64 bits; got ${showValue(seed)}`);
}

function isState(state: Partial<GeneratorState> | null | undefined): boolean {
  const { seed, words, position = -1, spareNormal } = state ?? {};
  return (
    typeof seed === "string" &&
    /^\d{1,20}$/.test(seed) &&
    Array.isArray(words) &&
    words.length === STATE_WORDS &&
    Array.from(words).every((word) => word === word >>> 0) &&
    Number.isInteger(position) &&
    position >= 0 &&
    position <= STATE_WORDS &&
    (spareNormal === null || Number.isFinite(spareNormal))
  );
}

/**
 * A stream of random numbers of its own, which gives what a PyTorch CPU generator gives for the same seed.
 * Every random function takes one as `{ generator }`. It is not fit for cryptography.
 *
 * @example
 * ```ts
 * const generator = new Generator().manualSeed(1);
 * randint(0, 10, [3], { generator }).toArray(); // [5, 9, 4]
 * ```
 */
export class Generator {
  #stream = new RandomStream();
  #seed = 0n;

  /** Without a seed it takes a random one, where PyTorch always takes the same one. */
  constructor(seed?: number | bigint) {
    streams.set(this, this.#stream);
    if (seed === undefined) this.seed();
    else this.manualSeed(seed);
  }

  /**
   * Restarts the stream. As in PyTorch, only the low 32 bits of the seed decide its values.
   *
   * @example
   * ```ts
   * rand([2], { generator: new Generator().manualSeed(42) });
   * ```
   */
  manualSeed(seed: number | bigint): this {
    this.#seed = checkSeed(seed);
    this.#stream.seed(Number(BigInt.asIntN(32, this.#seed)));
    return this;
  }

  /**
   * Restarts the stream from a random seed, and returns that seed.
   *
   * @example
   * ```ts
   * const seed: bigint = new Generator(1).seed();
   * ```
   */
  seed(): bigint {
    return this.manualSeed(Math.floor(Math.random() * 2 ** 32)).initialSeed();
  }

  /**
   * The seed that the stream began with, so that a run can be repeated.
   *
   * @example
   * ```ts
   * new Generator(42).initialSeed(); // 42n
   * ```
   */
  initialSeed(): bigint {
    return this.#seed;
  }

  /**
   * A copy of the generator's state, for a checkpoint.
   *
   * @example
   * ```ts
   * const saved = JSON.stringify(new Generator(1).getState());
   * ```
   */
  getState(): GeneratorState {
    const { words, position, spareNormal = null } = this.#stream;
    return {
      seed: String(this.#seed),
      words: Array.from(words, (word) => word >>> 0),
      position,
      spareNormal,
    };
  }

  /**
   * Carries on from where `getState` was called.
   *
   * @example
   * ```ts
   * const twin = new Generator().setState(defaultGenerator.getState());
   * ```
   */
  setState(state: GeneratorState): this {
    if (!isState(state)) throw new TypeError("setState: expected what getState() returned");
    this.#seed = BigInt(state.seed);
    this.#stream.words.set(state.words);
    this.#stream.position = state.position;
    this.#stream.spareNormal = state.spareNormal ?? undefined;
    return this;
  }
}

/**
 * The generator behind every call that names none. It starts from a random seed.
 *
 * @example
 * ```ts
 * const state = defaultGenerator.getState();
 * const first = rand([2]);
 * defaultGenerator.setState(state);
 * rand([2]).equal(first); // true
 * ```
 */
export const defaultGenerator: Generator = new Generator();

/**
 * Seeds the default generator, which then gives what PyTorch gives on a CPU after `torch.manual_seed(seed)`.
 *
 * @example
 * ```ts
 * manualSeed(1);
 * randint(0, 10, [3]).toArray(); // [5, 9, 4]
 * ```
 */
export function manualSeed(seed: number | bigint): Generator {
  return defaultGenerator.manualSeed(seed);
}

/** The option that everything random takes. */
export interface GeneratorOption {
  /** The stream to draw from, instead of the default one. */
  readonly generator?: Generator | undefined;
}

/** The stream that a caller's options name. */
export function streamOf(operation: string, options: GeneratorOption | undefined): RandomStream {
  const { generator = defaultGenerator } = options ?? {};
  const stream = streams.get(generator);
  if (stream !== undefined) return stream;
  throw new TypeError(`${operation}: the generator must be a Generator; got ${showValue(generator)}`);
}

// MT19937, seeded and read as PyTorch's CPU generator does it.

export const STATE_WORDS = 624;
const FAR_WORD = 397;

function twisted(word: number, next: number, far: number): number {
  const joined = (word & 0x80000000) | (next & 0x7fffffff);
  return far ^ (joined >>> 1) ^ (-(next & 1) & 0x9908b0df);
}

/** The output for one word of state, as a signed 32-bit integer. */
export function tempered(word: number): number {
  word ^= word >>> 11;
  word ^= (word << 7) & 0x9d2c5680;
  word ^= (word << 15) & 0xefc60000;
  return word ^ (word >>> 18);
}

export class RandomStream {
  readonly words: Int32Array = new Int32Array(STATE_WORDS);
  /** How many of `words` have been used. */
  position: number = STATE_WORDS;
  /** Normal draws come in pairs, and the second waits here, even between calls. */
  spareNormal: number | undefined = undefined;

  /** Restarts from a 32-bit seed. */
  seed(seed: number): void {
    const { words } = this;
    words[0] = seed;
    for (let index = 1; index < STATE_WORDS; index++) {
      words[index] = Math.imul(1812433253, words[index - 1] ^ (words[index - 1] >>> 30)) + index;
    }
    this.position = STATE_WORDS;
    this.spareNormal = undefined;
  }

  /** Makes sure that `words` has an unused word, and gives how many it has. */
  available(): number {
    if (this.position === STATE_WORDS) this.twist();
    return STATE_WORDS - this.position;
  }

  /** An unsigned 32-bit integer. */
  nextWord(): number {
    if (this.position === STATE_WORDS) this.twist();
    return tempered(this.words[this.position++]) >>> 0;
  }

  /** An unsigned 64-bit integer, from two words. */
  nextLong(): bigint {
    return (BigInt(this.nextWord()) << 32n) | BigInt(this.nextWord());
  }

  /** In [0, 1), from the low 24 bits of one word. */
  nextFloat32(): number {
    return (this.nextWord() & 0xffffff) * 2 ** -24;
  }

  /** In [0, 1), from the low 53 bits of two words. */
  nextFloat64(): number {
    return ((this.nextWord() & 0x1fffff) * 2 ** 32 + this.nextWord()) * 2 ** -53;
  }

  private twist(): void {
    const { words } = this;
    const last = STATE_WORDS - 1;
    let index = 0;
    for (; index < STATE_WORDS - FAR_WORD; index++) {
      words[index] = twisted(words[index], words[index + 1], words[index + FAR_WORD]);
    }
    for (; index < last; index++) {
      words[index] = twisted(words[index], words[index + 1], words[index + FAR_WORD - STATE_WORDS]);
    }
    words[last] = twisted(words[last], words[0], words[FAR_WORD - 1]);
    this.position = 0;
  }
}

/** The text of a column, as one string and the end of each cell in it. One string for each cell would take far more room. */
export interface Cells {
  readonly text: string;
  readonly ends: Uint32Array;
}

export function cellAt({ text, ends }: Cells, row: number): string {
  return text.slice(row === 0 ? 0 : ends[row - 1], ends[row]);
}

/** One spelling for texts that look the same: accents can be stored in two ways, and spaces can be no-break. */
export function canonical(text: string): string {
  return text.normalize().replaceAll("\u00a0", " ");
}

/** Cells are joined in blocks of this many, before the garbage collector starts to copy them around. */
const BLOCK = 512;

export class CellsBuilder {
  private readonly blocks: string[] = [];
  private pending: string[] = [];
  private ends: Uint32Array = new Uint32Array(4);
  private count: number = 0;
  private length: number = 0;

  push(cell: string): void {
    if (this.count === this.ends.length) {
      const grown = new Uint32Array(this.count * 2);
      grown.set(this.ends);
      this.ends = grown;
    }
    this.ends[this.count++] = this.length += cell.length;
    if (this.pending.push(cell) === BLOCK) {
      this.blocks.push(this.pending.join(""));
      this.pending = [];
    }
  }

  finish(): Cells {
    return { text: this.blocks.concat(this.pending).join(""), ends: this.ends.slice(0, this.count) };
  }
}

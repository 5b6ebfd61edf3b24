export interface Example {
  name: string;
  title: string;
  code: string;
}

/** Filled in by build.ts. */
declare const EXAMPLES: readonly Example[];

export const examples = EXAMPLES;

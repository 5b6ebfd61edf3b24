// Says which page of the reference a member belongs on.
import path from "node:path";
import type { Member } from "./members.js";

const OTHER_TYPES = "Other types";

/** The pages of the root entry, in order, each with the names of the source files whose members it holds. */
const FAMILIES: Record<string, string[]> = {
  Tensor: ["tensor", "inspect", "json", "read", "dtype", "shape", "tensor-like"],
  Creation: ["create", "like", "ranges", "creation-types", "nested"],
  Random: ["random", "generator"],
  Views: ["reshape", "axes", "parts", "windows"],
  Indexing: ["slice", "indexing", "advanced"],
  "Copying and joining": ["copy", "join", "rearranging", "interleave"],
  Arithmetic: ["arithmetic", "math", "float-math", "signatures", "blend"],
  Mathematics: ["trigonometry", "special", "parts-of-numbers", "pairs"],
  "In place": ["in-place", "in-place-math"],
  Comparisons: ["compare", "logic", "closeness", "nan-to-num"],
  Reductions: [],
  "Products and patterns": ["products", "patterns", "tensor-products", "distances"],
  "Network operations": ["network"],
  Gradients: ["gradients", "functional"],
  "Sizes and boundaries": ["sizes", "symbols", "operators", "multiple", "boundaries", "pattern"],
  "Shape rules": ["public-rules", "fail"],
  "Memory and threads": ["memory", "compact", "encodings", "usage", "threads", "index"],
  Errors: ["errors"],
  [OTHER_TYPES]: [],
};

export interface Page {
  title: string;
  /** The name of its file in docs/api. */
  file: string;
  entry: string;
  members: Member[];
}

function titleFor({ entry, file, kind, name }: Member): string {
  if (entry.includes("/")) return entry;
  const isNetwork = /\/ops\/(network|spatial|loss)\/|\/(activations|rectifiers)\./.test(file);
  const source = isNetwork ? "network" : path.basename(file, ".ts").replace(/-methods$/, "");
  const title = file.includes("/reduce/")
    ? "Reductions"
    : Object.keys(FAMILIES).find((key) => FAMILIES[key].includes(source));
  if (!title && kind === "type") return OTHER_TYPES;
  if (!title)
    throw new Error(`${name} has no page in the API reference. Add ${file} to scripts/api/families.ts`);
  return title;
}

export function paginate(members: readonly Member[]): Page[] {
  const titles = new Set([...Object.keys(FAMILIES), ...members.map(titleFor)]);
  return [...titles].flatMap((title) => {
    const held = members.filter((member) => titleFor(member) === title);
    const file = `${path.posix.basename(title).toLowerCase().replaceAll(" ", "-")}.md`;
    return held.length > 0 ? [{ title, file, entry: held[0].entry, members: held }] : [];
  });
}

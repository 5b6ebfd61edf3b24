// Finds the ```ts fences in Markdown files and in JSDoc comments.
import fs from "node:fs";
import path from "node:path";
import { root } from "../../scripts/api/project.js";

export interface Fence {
  /** Relative to the repository. */
  file: string;
  /** The line of the file on which the code starts, counted from 1. */
  line: number;
  code: string;
  /** What follows the language: nothing, or `no-run`. */
  flag: string;
}

/** Something untrue in a fence. */
export interface Problem {
  fence: Fence;
  /** Counted from 0 within the fence. */
  line: number;
  message: string;
}

export function showProblem({ fence, line, message }: Problem) {
  return `${fence.file}:${fence.line + line}: ${message}`;
}

export function findFences(file: string, text: string): Fence[] {
  const bare = file.endsWith(".md") ? text : text.replaceAll(/^ *\* ?/gm, "");
  return [...bare.matchAll(/^ *```(?:ts|typescript)\b(.*)\r?\n([^]*?)^ *```/gm)].map((match) => ({
    file,
    line: bare.slice(0, match.index).split("\n").length + 1,
    code: match[2],
    flag: match[1].trim(),
  }));
}

function filesIn(folder: string, extension: string, recursive: boolean) {
  return fs
    .readdirSync(path.join(root, folder), { recursive, encoding: "utf8" })
    .filter((name) => name.endsWith(extension))
    .map((name) => path.join(folder, name))
    .sort();
}

/** Leaves out docs/api, whose fences are copies of those in the JSDoc. */
export function projectFences(): Fence[] {
  return [
    ...filesIn(".", ".md", false),
    ...filesIn("docs", ".md", false),
    ...filesIn("src", ".ts", true),
    ...filesIn("types", ".ts", true),
  ].flatMap((file) => findFences(file, fs.readFileSync(path.join(root, file), "utf8")));
}

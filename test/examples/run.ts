import { execFileSync } from "node:child_process";
import { root } from "../support/consumer.js";

/** What an example prints, when it is run as a user would run it. */
export function runExample(name: string, ...parameters: string[]) {
  return execFileSync("npx", ["tsx", `examples/${name}.ts`, ...parameters], { cwd: root, encoding: "utf8" });
}

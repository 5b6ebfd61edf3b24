import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { referenceKernels } from "../backends/chains.js";
import { root } from "../support/consumer.js";

it("no two functions have one name, but for an operation's own signature and kernels", () => {
  const places = new Map<string, string[]>();
  for (const file of fs.readdirSync(path.join(root, "src"), { recursive: true, encoding: "utf8" })) {
    const folders = file.split(path.sep);
    if (!file.endsWith(".ts") || folders.includes("assembly")) continue;
    const source = fs.readFileSync(path.join(root, "src", file), "utf8");
    const declared = [...source.matchAll(/^(export )?(?:async )?function\*? (\w+)/gm)];
    const isOwnForm = ([, exported, name]) =>
      folders.includes("api") ? exported : folders[0] === "backends" && name in referenceKernels;
    for (const name of new Set(declared.filter((found) => !isOwnForm(found)).map((found) => found[2]))) {
      places.set(name, [...(places.get(name) ?? []), file]);
    }
  }
  expect(places.size).toBeGreaterThan(300);
  expect([...places].filter(([, files]) => files.length > 1)).toEqual([]);
});

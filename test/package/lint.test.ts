import fs from "node:fs";
import path from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, expect, test } from "vitest";
import { Consumer, root } from "../support/consumer.js";

const user = new Consumer().addBuild();
afterAll(() => user.remove());

// Packing a copy without its scripts keeps npm from building again.
const copy = user.path("node_modules/shapewise");
const { scripts: _, ...published } = JSON.parse(user.read("node_modules/shapewise/package.json"));
user.write("node_modules/shapewise/package.json", JSON.stringify(published));
const tarball = user.path(user.run("npm", "pack", "--silent", copy).trim());

test("publint has nothing to say", async () => {
  const { buffer } = new Uint8Array(fs.readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: buffer }, level: "suggestion" });
  expect(messages.map((message) => formatMessage(message, pkg, { color: false }))).toEqual([]);
});

test("arethetypeswrong finds no problem under any module resolution", () => {
  const attw = path.join(root, "node_modules/@arethetypeswrong/cli/dist/index.js");
  expect(user.node(attw, tarball, "--no-definitely-typed", "--no-color")).toContain("No problems found");
});

// Builds the playground once for all the tests, from the built package.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { buildPlayground } from "../../../playground/build.js";

export default async function setup(project: TestProject) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-playground-"));
  await buildPlayground(folder);
  project.provide("playgroundFolder", folder);
  return () => fs.rmSync(folder, { recursive: true });
}

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { compilers, root, tscOf } from "../support/consumer.js";

test.each(Object.entries(compilers))("the type tests and examples pass on TypeScript %s", (_, compiler) => {
  const { status, stdout } = spawnSync(
    process.execPath,
    [tscOf(compiler), "-p", "test/tsconfig.built.json"],
    { cwd: root, encoding: "utf8" },
  );
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { bulkCompilers, root, tscOf } from "../support/consumer.js";

test.each(bulkCompilers)("the type tests and examples pass on %s", (compiler) => {
  const { status, stdout } = spawnSync(
    process.execPath,
    [tscOf(compiler), "-p", "test/tsconfig.built.json"],
    { cwd: root, encoding: "utf8" },
  );
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

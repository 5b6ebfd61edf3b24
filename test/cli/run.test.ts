import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { zeros } from "shapewise";
import { loadNpy, loadNpz, loadSafetensors, saveSafetensors } from "shapewise/io";
import { expect, test } from "vitest";
import { runCommand } from "../../src/cli/run.js";
import {
  fixture,
  INDEX,
  npyDict,
  npyFile,
  safetensorsFile,
  scratchFolder,
  shardedFiles,
  writeFiles,
} from "../io/helpers.js";

async function printedTypes(path) {
  const { stdout } = await runCommand(["inspect", path, "--types"]);
  const { code } = transformSync(stdout, { loader: "ts" });
  return (await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`)).expected;
}

test("lists names, shapes, dtypes and sizes", async () => {
  expect(await runCommand(["inspect", fixture("deflated.npz")])).toEqual({
    code: 0,
    stderr: "",
    stdout: [
      "name       shape      dtype     size",
      "x          [4, 2, 4]  float32  128 B",
      "größe      [3]        int64     24 B",
      "layer/0.w  [3, 4]     float64   96 B",
      "",
      "npz: 3 tensors, 47 elements, 248 B\n",
    ].join("\n"),
  });
  const { stdout } = await runCommand(["inspect", fixture("model.safetensors")]);
  expect(stdout).toMatch(/h\.0\.brain +\[4, 3] +bfloat16 \(loads as float32\) +24 B/);
});

test.each([
  ["float16.npy", loadNpy],
  ["stored.npz", loadNpz],
  ["model.safetensors", loadSafetensors],
])("--types prints what %s loads as", async (name, load) => {
  const expected = await printedTypes(fixture(name));
  const loaded = await load(fixture(name), expected);
  const brief = ({ shape, dtype }) => ({ shape, dtype });
  const answer = JSON.parse(readFileSync(fixture("expected.json"), "utf8"))[name];
  const briefAll = (all) =>
    load === loadNpy
      ? brief(all)
      : Object.fromEntries(Object.entries(all).map(([key, x]) => [key, brief(x)]));
  expect([expected, briefAll(loaded)]).toEqual([briefAll(answer), briefAll(answer)]);
});

test("lists a sharded checkpoint as one, by its folder or its index", async () => {
  const folder = writeFiles(
    scratchFolder(),
    shardedFiles({ one: { a: zeros([2]) }, two: { b: zeros([3, 1]) } }),
  );
  for (const path of [folder, join(folder, INDEX)]) {
    expect((await runCommand(["inspect", path])).stdout).toContain("2 tensors, 5 elements, 20 B in 2 shards");
    expect(await printedTypes(path)).toEqual({
      a: { shape: [2], dtype: "float32" },
      b: { shape: [3, 1], dtype: "float32" },
    });
  }
  rmSync(join(folder, "two"));
  expect(await runCommand(["inspect", folder])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^shapewise: .*"two" is missing/),
  });
});

test("names stay text", async () => {
  const names = ["__proto__", '": 1 }; throw 1; //', "`${x}`\\", "a\nb\u2028c", "\x1b[2J\x9b\u202e\u{e0001}"];
  const path = join(scratchFolder(), "names");
  const metadata = { [names[4]]: names[4] };
  await saveSafetensors(path, new Map(names.map((name) => [name, zeros([1])])), { metadata });
  expect(Object.keys(await printedTypes(path))).toEqual(names);
  for (const flags of [[], ["--types"]])
    expect((await runCommand(["inspect", path, ...flags])).stdout).toMatch(/^[ -~\n]+$/);
});

test("an unsupported tensor is listed, and left out of the types so that the rest loads", async () => {
  const path = join(scratchFolder(), "mixed");
  const header = {
    "tiny\n": { dtype: "F4", shape: [2], data_offsets: [0, 1] },
    plain: { dtype: "U8", shape: [1], data_offsets: [1, 2] },
  };
  writeFileSync(path, safetensorsFile(header, [0, 9]));
  expect((await runCommand(["inspect", path])).stdout).toContain("F4 (unsupported)");
  expect((await loadSafetensors(path, await printedTypes(path))).plain.item()).toBe(9);
});

test.each([
  ["records.npy", readFileSync(fixture("records.npy")), /\] +records \(unsupported\)/],
  ["a pickle", npyFile(npyDict("|O", "(2,)")), /pickled objects/],
])("%s is listed, although it cannot be loaded", async (_, bytes, listed) => {
  const path = join(scratchFolder(), "odd.npy");
  writeFileSync(path, bytes);
  expect((await runCommand(["inspect", path])).stdout).toMatch(listed);
});

test.each([
  [["--help"], 0, /^Usage/],
  [["inspect", "-h"], 0, /^Usage/],
  [["--version"], 0, /^\d+\.\d+\.\d+/],
  [["inspect", fixture("absent.npy")], 1, /^shapewise: ENOENT.*absent\.npy/],
  [["inspect", fixture("truncated.npy")], 1, /^shapewise: .*truncated\.npy: the file is truncated/],
  [["inspect", fixture("truncated.safetensors")], 1, /is truncated/],
  [["inspect", fixture("expected.json")], 1, /not an \.npy, \.npz or safetensors file/],
  [["inspect", fixture("complex.npy"), "--types"], 1, /^shapewise: .*not supported/],
  [[], 2, /a command is needed/],
  [["list"], 2, /unknown command "list"/],
  [["inspect"], 2, /takes one file/],
  [["inspect", "a", "b"], 2, /takes one file/],
  [["inspect", "a", "--type"], 2, /Unknown option '--type'/],
])("case %# has its exit code and uses one stream", async (args, code, message) => {
  const [stdout, stderr] =
    code === 0 ? [expect.stringMatching(message), ""] : ["", expect.stringMatching(message)];
  expect(await runCommand(args)).toEqual({ code, stdout, stderr });
});

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { runCommand } from "../../src/cli/run.js";
import { Consumer, root } from "../support/consumer.js";

const projects: Consumer[] = [];
afterAll(() => projects.forEach((project) => project.remove()));

/** `compilers` gives, for each name to install, one of the checkout's packages. */
function newProject(
  files: Record<string, string>,
  compilers: Record<string, string> = { typescript: "typescript" },
) {
  const project = new Consumer().addBuild();
  projects.push(project);
  for (const [name, installed] of Object.entries(compilers)) {
    fs.mkdirSync(path.dirname(project.path("node_modules", name)), { recursive: true });
    fs.symlinkSync(
      path.join(root, "node_modules", installed),
      project.path("node_modules", name),
      "junction",
    );
  }
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  return project;
}

const check = (project: Consumer, ...flags: string[]) =>
  runCommand(["check", "-p", project.folder, ...flags]);

const FIXTURES = Object.fromEntries(
  ["gaps.ts", "other.ts"].map((name) => [
    name,
    fs.readFileSync(path.join(import.meta.dirname, "fixtures", name), "utf8"),
  ]),
);
const IMPORT = 'import { zeros } from "shapewise";\n';
const ONE_GAP = `${IMPORT}const sizes = { rows: 3 };\nzeros([sizes.rows]);\nzeros([2]).exp().neg();\n`;

it.each(["typescript", "typescript-5.9"])(
  "reports each marked line and no other, on %s",
  async (compiler) => {
    const { code, stdout } = await check(newProject(FIXTURES, { typescript: compiler }), "--json");
    const { findings, accepted, unknownByNature } = JSON.parse(stdout);
    const reported = [
      ...findings,
      ...unknownByNature,
      ...accepted.map((place) => ({ ...place, kind: "accepted" })),
    ];
    const marked = Object.entries(FIXTURES).flatMap(([name, text]) =>
      text
        .split("\n")
        .flatMap((line, index) =>
          / => [a-z-]+$/.test(line) ? `${name}:${index + 1} ${line.split(" ").at(-1)}` : [],
        ),
    );
    expect(code).toBe(0);
    expect(
      reported.map(({ file, line, kind }) => `${path.basename(file)}:${line} ${kind}`).toSorted(),
    ).toEqual(marked.toSorted());
  },
);

describe("on a project with one gap", () => {
  const project = newProject({ "a,b/100%.ts": ONE_GAP });
  const command = (...flags: string[]) =>
    spawnSync(process.execPath, [path.join(root, "dist/cli.js"), "check", ...flags], {
      cwd: project.folder,
      encoding: "utf8",
    });
  const words =
    '"rows" widens to number in an object. Make the object with dims({ … }), or keep the size in a const.';
  const summary = "75% of tensor expressions are fully checked (3 of 4). Checking stops in 1 place.\n";

  it("prints its place, cause and mend, and passes at its share", () => {
    expect(command("--min", "75")).toMatchObject({
      status: 0,
      stderr: "",
      stdout: `a,b/100%.ts:2:17: ${words} [widened]\n${summary}`,
    });
  });

  it("fails below --min, and escapes names for GitHub", () => {
    expect(command("--min", "75.1%", "--github")).toMatchObject({
      status: 1,
      stderr: "shapewise: 75% is below --min 75.1\n",
      stdout: `::warning file=a%2Cb/100%25.ts,line=2,col=17,title=shapewise widened::${words}\n${summary}`,
    });
  });
});

it("follows a configuration that only refers to others, reads JavaScript, and counts a shared file once", async () => {
  const part = JSON.stringify({
    compilerOptions: { module: "nodenext", checkJs: true, types: [], composite: true },
    files: ["a.js"],
  });
  const project = newProject(
    {
      "tsconfig.json":
        '{ /* As Vite writes it. */ "files": [], "references": [{ "path": "./one.json" }, { "path": "./two.json" }], }',
      "one.json": part,
      "two.json": part,
      "a.js":
        `\uFEFF${ONE_GAP}/** @param {number} count */\nexport const make = (count) => zeros([count]);`.replaceAll(
          "\n",
          "\r\n",
        ),
    },
    { typescript: "typescript-7", "@typescript/typescript6": "typescript" },
  );
  expect(JSON.parse((await check(project, "--json")).stdout)).toMatchObject({
    version: 1,
    percent: 75,
    expressions: { checked: 3, unchecked: 1, accepted: 0, unknownByNature: 1 },
    findings: [{ line: 2, column: 17, kind: "widened" }],
  });
});

it.each<[string, Record<string, string>, Record<string, string> | undefined, string | RegExp]>([
  ["only TypeScript 7", {}, { typescript: "typescript-7" }, "npm install -D @typescript/typescript6"],
  ["no TypeScript", {}, {}, "the project has no TypeScript"],
  [
    "a broken tsconfig.json",
    { "tsconfig.json": '{ "compilerOptions": ' },
    undefined,
    /cannot be used. Mend this first:\n.*tsconfig.json\(1,/,
  ],
  [
    "a misspelt option",
    { "tsconfig.json": '{ "compilerOptions": { "strcit": true } }' },
    undefined,
    "Did you mean 'strict'",
  ],
  ["a syntax error", { "a.ts": "const (" }, undefined, /syntax errors.*\n.*a.ts\(1,/],
  [
    "an import that is not found",
    { "a.ts": 'import { x } from "shapewise/none";' },
    undefined,
    "cannot find its types",
  ],
  ["no tensors", { "a.ts": "export const a = 1;" }, undefined, "--min would always pass"],
])("cannot run with %s, and says what to do", async (_, files, compilers, message) => {
  const { code, stdout, stderr } = await check(
    newProject({ "a.ts": ONE_GAP, ...files }, compilers),
    "--min",
    "90",
  );
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});

it.each([
  [["-p", "nowhere.json"], "there is no nowhere.json"],
  [["--min", "most"], '--min takes a percentage from 0 to 100; got "most"'],
  [["--min", ""], "--min takes a percentage"],
  [["--min", "101"], "--min takes a percentage"],
  [["--json", "--github"], "cannot go together"],
  [["--types"], "check has no option --types"],
  [["model.ts"], "check takes no files"],
])("refuses %j", async (flags, message) => {
  const { code, stderr } = await runCommand(["check", ...flags]);
  expect(code).toBe(2);
  expect(stderr).toContain(message);
});

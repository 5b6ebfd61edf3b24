// Installs the package as users do, which needs a registry for its dependencies: `npm run test:install`.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { compilers, Consumer, entries, root, tscOf } from "../support/consumer.js";

const TIMEOUT = 1_200_000;

const readme = fs.readFileSync(path.join(root, "README.md"), "utf8");
const [, example] = /^```ts\n([^]*?)^```/m.exec(readme)!;

function newUser() {
  const user = new Consumer({ skipLibCheck: false });
  onTestFinished(() => user.remove());
  return user;
}

function install(user: Consumer, ...parameters: string[]) {
  user.run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...parameters);
}

function expectToWork(user: Consumer, compiledBy: string[]) {
  const loadEveryEntry = entries.map((entry) => `import "${entry}";`).join("\n");
  for (const extension of ["mts", "cts"]) {
    user.write(`example.${extension}`, example);
    user.write(`entries.${extension}`, loadEveryEntry);
  }
  for (const compiler of compiledBy) user.node(tscOf(compiler), "-p", ".");
  expect(user.read("example.cjs")).toContain('require("shapewise")');
  for (const extension of ["mjs", "cjs"]) {
    expect(user.node(`example.${extension}`)).toBe("[ 2, 128, 28, 28 ]\n");
    user.node(`entries.${extension}`);
  }
  expect(user.run(user.path("node_modules/.bin/shapewise"), "--help")).toContain("shapewise");
}

test(
  "from npm pack, with --ignore-scripts, the README's example runs as ESM and as CJS",
  { timeout: TIMEOUT },
  () => {
    const user = newUser();
    // This packs the build that is there. The install from git makes its own.
    user.run("npm", "pack", "--ignore-scripts", root);
    const tarball = fs.readdirSync(user.folder).find((name) => name.endsWith(".tgz"))!;
    install(user, "--ignore-scripts", user.path(tarball));
    expectToWork(user, Object.values(compilers));

    // The package carries the addon that it was made with, and the sources for another.
    const backendName = () => user.node("-p", 'require("shapewise").backend().name').trim();
    expect(backendName()).toBe("native");
    fs.rmSync(user.path("node_modules/shapewise/prebuilds"), { recursive: true });
    expect(backendName()).toBe("wasm");
    expect(user.run(user.path("node_modules/.bin/shapewise"), "build-native")).toMatch(/^Built /);
    expect(backendName()).toBe("native");
  },
);

// Git gives the last commit, not the working tree.
test("from a git URL, the README's example runs as ESM and as CJS", { timeout: TIMEOUT }, () => {
  const user = newUser();
  install(user, `git+${pathToFileURL(root).href}`);
  expectToWork(user, [compilers[7]]);
});

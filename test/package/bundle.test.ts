import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import * as vite from "vite";
import vm from "node:vm";
import { afterAll, expect, test } from "vitest";
import { Consumer, entries, manifest } from "../support/consumer.js";

// Nothing else is installed here, so an import of any dependency would fail to resolve.
const alone = new Consumer().addBuild();
const complete = new Consumer().addBuild().addPackages(Object.keys(manifest.dependencies));
afterAll(() => [alone, complete].forEach((user) => user.remove()));

const program = `import { ones } from "shapewise";
  console.log(String(ones([64, 64]).matmul(ones([64, 64])).sum().item()));`;
const everyEntry = entries
  .map(
    (entry, index) => `import * as entry${index} from "${entry}"; globalThis.entry${index} = entry${index};`,
  )
  .join("\n");

async function withEsbuild(user: Consumer, contents: string, options?: esbuild.BuildOptions) {
  const { outputFiles, warnings } = await esbuild.build({
    stdin: { contents, resolveDir: user.folder },
    bundle: true,
    ...options,
    write: false,
    logLevel: "silent",
  });
  return { code: outputFiles[0].text, warnings: warnings.map(({ text }) => text) };
}

async function withVite(user: Consumer, contents: string) {
  user.write("index.html", '<script type="module" src="./main.js"></script>');
  user.write("main.js", contents);
  const warnings: string[] = [];
  const note = (message: string) => void warnings.push(message);
  const customLogger = { ...vite.createLogger("silent"), warn: note, warnOnce: note };
  const { output }: any = await vite.build({
    root: user.folder,
    configFile: false,
    logLevel: "warn",
    customLogger,
    // No program uses all of every entry, which is more than Vite likes in one chunk.
    build: user === complete ? { chunkSizeWarningLimit: 1000 } : {},
  });
  return { code: output[0].code, warnings };
}

/** What a bundle logs where there are web globals, but none of Node's. */
function runWithoutNode(code: string) {
  const logged: unknown[] = [];
  const console = { log: (value: unknown) => logged.push(value) };
  // Vite's preamble asks the document whether it can preload modules.
  const document = { createElement: () => ({ relList: { supports: () => true } }) };
  vm.runInNewContext(code, { console, document, TextDecoder, TextEncoder, URL, performance });
  return logged;
}

test("the whole root entry, with its kernels, is under 125 KB gzipped, with its names kept", async () => {
  const { code } = await withEsbuild(alone, 'export * from "shapewise";', {
    format: "esm",
    minifyWhitespace: true,
  });
  expect(code).toContain("0#;#M#G1000"); // how a WebAssembly binary begins
  expect(gzipSync(code).length).toBeLessThan(125_000);
});

test.each([
  ["esbuild", withEsbuild],
  ["Vite", withVite],
])("%s bundles for a browser with no configuration", async (_, bundle) => {
  for (const [user, contents] of [
    [alone, program],
    [complete, `${everyEntry}\n${program}`],
  ] as const) {
    const { code, warnings } = await bundle(user, contents);
    expect(warnings).toEqual([]);
    expect(runWithoutNode(code)).toEqual([String(64 ** 3)]);
  }
});

// Asks any of the supported compilers about one module that imports the built package.
import { execFile } from "node:child_process";
import { Consumer, tscOf } from "./consumer.js";

async function runCompiler(compiler: string, source: string): Promise<string> {
  const project = new Consumer({ noEmit: true, lib: ["es2022"], noErrorTruncation: true });
  try {
    project.addBuild().write("probes.mts", source);
    const command = [tscOf(compiler), "-p", ".", "--pretty", "false"];
    const options = { cwd: project.folder, maxBuffer: 2 ** 28 };
    return await new Promise((resolve) => {
      execFile(process.execPath, command, options, (_, stdout, stderr) => resolve(stdout + stderr));
    });
  } finally {
    project.remove();
  }
}

/** The errors on each of `lines`, such as `TS2322: Type …`. There must be some, to show that the compiler ran. */
export async function diagnose(compiler: string, imports: string, lines: readonly string[]) {
  const printed = await runCompiler(compiler, [imports, ...lines].join("\n"));
  const [ofImports, ...ofLines] = [imports, ...lines].map((): string[] => []);
  for (const [, line, message] of printed.matchAll(/^probes\.mts\((\d+),\d+\): error (.*(?:\n .*)*)/gm)) {
    (ofLines[Number(line) - 2] ?? ofImports).push(message);
  }
  if (ofImports.length > 0 || ofLines.every((errors) => errors.length === 0)) {
    throw new Error(`${compiler} could not check:\n${printed.slice(0, 2000)}`);
  }
  return ofLines;
}

import { parseArgs } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { readInfo } from "../io/inspect.js";
import { quote } from "../core/quote.js";
import { FormatError } from "../core/errors.js";
import { buildNative } from "./build-native.js";
import { printListing, printModule } from "./print.js";

const HELP = `Usage: shapewise inspect FILE [--types]
       shapewise build-native

inspect lists the names, shapes, dtypes and sizes in an .npy, .npz or
.safetensors file, from its headers alone. FILE is a path or a URL. It may also
be a model.safetensors.index.json, or the folder of a checkpoint.

build-native compiles the native kernels for this machine, with GCC or Clang.

Options:
  --types        Print a TypeScript module that exports them as \`expected\`,
                 for loadNpy, loadNpz or loadSafetensors
  -h, --help     Show this help
  -v, --version  Show the version

Exit codes: 0 on success, 1 if the command fails, 2 for wrong usage.
`;

const OPTIONS = {
  types: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

export interface Outcome {
  readonly code: 0 | 1 | 2;
  readonly stdout: string;
  readonly stderr: string;
}

const success = (stdout: string): Outcome => ({ code: 0, stdout, stderr: "" });
const failure = (message: string): Outcome => ({ code: 1, stdout: "", stderr: `${message}\n` });
const misuse = (problem: string): Outcome => ({
  code: 2,
  stdout: "",
  stderr: `shapewise: ${problem}\n\n${HELP}`,
});
const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function run(args: string[]): Promise<Outcome> {
  let parsed;
  try {
    parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    return misuse(messageOf(error));
  }
  const [command, ...files] = parsed.positionals;
  if (parsed.values.help || command === "help") return success(HELP);
  if (parsed.values.version) return success(`${manifest.version}\n`);
  if (command === "build-native") {
    if (files.length > 0 || parsed.values.types) return misuse("build-native takes no arguments");
    return buildNative().then(success, (error) => failure(`shapewise: ${messageOf(error)}`));
  }
  if (command !== "inspect")
    return misuse(command ? `unknown command ${quote(command)}` : "a command is needed");
  if (files.length !== 1 || files[0] === "") return misuse("inspect takes one file");
  try {
    const info = await readInfo("shapewise", files[0]);
    return success(parsed.values.types ? printModule(info) : printListing(info));
  } catch (error) {
    const isWorded = error instanceof FormatError && error.message.startsWith("shapewise");
    return failure(isWorded ? error.message : `shapewise: ${messageOf(error)}`);
  }
}

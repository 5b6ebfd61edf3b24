import { parseArgs } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { readInfo } from "../io/inspect.js";
import { quote } from "../core/quote.js";
import { FormatError } from "../core/errors.js";
import { buildNative } from "./build-native.js";
import { checkProject } from "./check/check.js";
import { printListing, printModule } from "./print.js";

const HELP = `Usage: shapewise check [-p TSCONFIG] [--min PERCENT] [--all] [--json | --github]
       shapewise inspect FILE [--types]
       shapewise build-native

check lists each place in a project where shape checking stops, with its cause
and its mend, and then the share of tensor expressions that are fully checked.
The comment "// shapewise-accept" accepts its own line, or the next.

inspect lists the names, shapes, dtypes and sizes in an .npy, .npz or
.safetensors file, from its headers alone. FILE is a path or a URL. It may also
be a model.safetensors.index.json, or the folder of a checkpoint.

build-native compiles the native kernels for this machine, with GCC or Clang.

Options:
  -p, --project  A tsconfig.json or its folder; the nearest by default
  --min          Fail if under this percentage is fully checked
  --all          Also list what is accepted, or unknown by nature
  --json         Print the report as JSON
  --github       Print it as annotations for GitHub Actions
  --types        Print a TypeScript module that exports a file's shapes as
                 \`expected\`, for loadNpy, loadNpz or loadSafetensors
  -h, --help     Show this help
  -v, --version  Show the version

Exit codes: 0 on success, 1 if the command fails or the share is below --min,
2 for wrong usage or a project that check cannot read.
`;

const OPTIONS = {
  project: { type: "string", short: "p" },
  min: { type: "string" },
  all: { type: "boolean" },
  json: { type: "boolean" },
  github: { type: "boolean" },
  types: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

const OPTIONS_OF = new Map([
  ["check", ["project", "min", "all", "json", "github"]],
  ["inspect", ["types"]],
  ["build-native", []],
]);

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

function runCheck({ project, min, all = false, json, github }: Options): Outcome {
  const least = min === undefined ? undefined : Number(min.replace(/%$/, "").trim() || NaN);
  if (least !== undefined && !(least >= 0 && least <= 100))
    return misuse(`--min takes a percentage from 0 to 100; got ${quote(min ?? "")}`);
  if (json && github) return misuse("--json and --github cannot go together");
  try {
    const format = json ? "json" : github ? "github" : "text";
    const { report, shortfall } = checkProject({ project, least, format, showsAll: all });
    return shortfall ? { ...failure(`shapewise: ${shortfall}`), stdout: report } : success(report);
  } catch (error) {
    return { ...failure(`shapewise: ${messageOf(error)}`), code: 2 };
  }
}

async function runInspect(file: string, { types }: Options): Promise<Outcome> {
  try {
    const info = await readInfo("shapewise", file);
    return success(types ? printModule(info) : printListing(info));
  } catch (error) {
    const isWorded = error instanceof FormatError && error.message.startsWith("shapewise");
    return failure(isWorded ? error.message : `shapewise: ${messageOf(error)}`);
  }
}

export async function runCommand(args: string[]): Promise<Outcome> {
  let parsed;
  try {
    parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    return misuse(messageOf(error));
  }
  const [{ values }, [command, ...files]] = [parsed, parsed.positionals];
  if (values.help || command === "help") return success(HELP);
  if (values.version) return success(`${manifest.version}\n`);
  const known = OPTIONS_OF.get(command);
  if (known === undefined)
    return misuse(command ? `unknown command ${quote(command)}` : "a command is needed");
  const foreign = Object.keys(values).find((name) => !known.includes(name));
  if (foreign) return misuse(`${command} has no option --${foreign}`);
  if (command === "inspect")
    return files.length === 1 && files[0] !== ""
      ? runInspect(files[0], values)
      : misuse("inspect takes one file");
  if (command === "check")
    return files.length === 0
      ? runCheck(values)
      : misuse("check takes no files. Name a tsconfig.json with -p");
  if (files.length > 0) return misuse("build-native takes no arguments");
  return buildNative().then(success, (error) => failure(`shapewise: ${messageOf(error)}`));
}

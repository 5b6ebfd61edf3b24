// Runs a language model from a folder that Hugging Face `transformers` saved. See docs/checkpoints.md, or:
//
//   npm run generate -- --help
import path from "node:path";
import { parseOptions, USAGE } from "./options.js";
import { generate } from "./run.js";

const { stdout, stderr, argv, env } = process;
const CLEAR_LINE = "\r\x1b[K";

function remark(text: string): void {
  if (stderr.isTTY) stderr.write(CLEAR_LINE + text);
}

// Such as `head` closing the pipe.
stdout.on("error", () => process.exit(1));

try {
  const options = parseOptions(argv.slice(2));
  if (options === undefined) stdout.write(USAGE);
  else {
    // npm runs a script from the package's folder, wherever the user was.
    const folder = path.resolve(
      env.npm_lifecycle_event === "generate" ? (env.INIT_CWD ?? "") : "",
      options.folder,
    );
    await generate({ ...options, folder }, { print: (text) => stdout.write(text), remark });
  }
} catch (error) {
  remark("");
  console.error(`generate: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}

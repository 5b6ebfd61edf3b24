// A user's project outside the checkout, with the built package in its node_modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "../..");

export const manifest = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));

/** `shapewise`, `shapewise/nn` and so on. */
export const entries = Object.keys(manifest.exports)
  .filter((subpath) => subpath !== "./package.json")
  .map((subpath) => path.posix.join(manifest.name, subpath));

export const compilers = { "5.9": "typescript-5.9", "6.0": "typescript", "7": "typescript-7" };

/** For checks of thousands of lines. The older compilers are ten times as slow, and have `npm run test:compilers`. */
export const bulkCompilers =
  process.env.MODE === "compilers" ? [compilers["5.9"], compilers["6.0"]] : [compilers[7]];

export const tscOf = (compiler: string) => path.join(root, "node_modules", compiler, "bin/tsc");

const userOptions = { strict: true, skipLibCheck: true, target: "es2022", module: "nodenext", types: [] };

export class Consumer {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-user-")));

  constructor(compilerOptions: object = {}) {
    this.write("package.json", JSON.stringify({ name: "user", private: true, type: "module" }));
    this.write("tsconfig.json", JSON.stringify({ compilerOptions: { ...userOptions, ...compilerOptions } }));
  }

  /** A copy, since the compiler would follow a link into the checkout and find names that users cannot. */
  addBuild() {
    if (!fs.existsSync(path.join(root, manifest.types))) throw new Error("Run `npm run build` first");
    for (const name of ["package.json", ...manifest.files]) {
      fs.cpSync(path.join(root, name), this.path("node_modules/shapewise", name), { recursive: true });
    }
    return this;
  }

  /** Links packages that the checkout has installed. */
  addPackages(names: readonly string[]) {
    for (const name of names) {
      const link = this.path("node_modules", name);
      fs.mkdirSync(path.dirname(link), { recursive: true });
      fs.symlinkSync(path.join(root, "node_modules", name), link, "junction");
    }
    return this;
  }

  path(...parts: string[]) {
    return path.join(this.folder, ...parts);
  }

  write(name: string, text: string) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  read(name: string) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** What a command prints. If it fails, that is thrown. */
  run(command: string, ...parameters: string[]) {
    const { status, stdout, stderr, error } = spawnSync(command, parameters, {
      cwd: this.folder,
      encoding: "utf8",
    });
    if (status === 0) return stdout;
    throw error ?? new Error(`${command} ${parameters.join(" ")} failed:\n${stdout}${stderr}`);
  }

  node(...parameters: string[]) {
    return this.run(process.execPath, ...parameters);
  }

  remove() {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found =
    process.env.CHROMIUM ?? names.flatMap((name) => folders.map((path) => join(path, name))).find(existsSync);
  if (found === undefined)
    throw new Error("No Chromium is on the PATH. Install one, or set CHROMIUM to its path");
  return found;
}

/** Starts the Chromium that CHROMIUM names, or else the first on the PATH. */
export function launchChromium(): Promise<Browser> {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath: findChromium(), args });
}

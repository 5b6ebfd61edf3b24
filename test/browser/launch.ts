// Starts an installed browser. Puppeteer drives a stock Firefox too, over WebDriver BiDi.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, launch, type LaunchOptions } from "puppeteer-core";

// Neither browser may look up a host name, so neither calls home. The tests' servers are at 127.0.0.1.
const BROWSERS = {
  chromium: {
    commands: ["chromium", "chromium-browser", "google-chrome"],
    options: {
      browser: "chrome",
      args: [
        "--disable-quic",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // As root, Chromium does not start with its sandbox.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    },
  },
  firefox: {
    commands: ["firefox-esr", "firefox"],
    options: { browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } },
  },
} satisfies Record<string, { commands: string[]; options: LaunchOptions }>;

const SOFTWARE_WEBGPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

export type BrowserName = keyof typeof BROWSERS;

export const BROWSER_NAMES = Object.keys(BROWSERS) as BrowserName[];

/** Starts the program that CHROMIUM or FIREFOX names, or else the first on the PATH. */
export function launchBrowser(name: BrowserName, { hasWebGpu = false } = {}): Promise<Browser> {
  const { commands, options }: { commands: string[]; options: LaunchOptions } = BROWSERS[name];
  const variable = name.toUpperCase();
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath =
    process.env[variable] ??
    commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
  if (executablePath === undefined)
    throw new Error(`No ${name} is on the PATH. Install it, or set ${variable} to its path`);
  const graphics = name === "firefox" ? [] : hasWebGpu ? SOFTWARE_WEBGPU : ["--disable-gpu"];
  return launch({
    ...options,
    args: [...(options.args ?? []), ...graphics],
    executablePath,
    timeout: 120_000,
  });
}

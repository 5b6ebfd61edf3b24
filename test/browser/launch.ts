// Starts an installed browser. Puppeteer drives a stock Firefox too, over WebDriver BiDi.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, defaultArgs, launch, type LaunchOptions } from "puppeteer-core";

const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  // While it is driven, Firefox now and then hangs a worker inside `new Worker`, whatever the page. With one core
  // the playground's worker starts no threads. A test that needs them there uses `openUndriven`.
  "dom.maxHardwareConcurrency": 1,
};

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
    options: { browser: "firefox", extraPrefsFirefox: FIREFOX_PREFERENCES },
  },
} satisfies Record<string, { commands: string[]; options: LaunchOptions }>;

const SOFTWARE_WEBGPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

export type BrowserName = keyof typeof BROWSERS;

export const BROWSER_NAMES = Object.keys(BROWSERS) as BrowserName[];

/** The program that CHROMIUM or FIREFOX names, or else the first on the PATH. */
function programOf(name: BrowserName): string {
  const variable = name.toUpperCase();
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path =
    process.env[variable] ??
    BROWSERS[name].commands
      .flatMap((command) => folders.map((folder) => join(folder, command)))
      .find(existsSync);
  if (path === undefined)
    throw new Error(`No ${name} is on the PATH. Install it, or set ${variable} to its path`);
  return path;
}

export function launchBrowser(name: BrowserName, { hasWebGpu = false } = {}): Promise<Browser> {
  const options: LaunchOptions = BROWSERS[name].options;
  const graphics = name === "firefox" ? [] : hasWebGpu ? SOFTWARE_WEBGPU : ["--disable-gpu"];
  return launch({
    ...options,
    args: [...(options.args ?? []), ...graphics],
    executablePath: programOf(name),
    timeout: 120_000,
  });
}

/** Opens `url` in a browser that nothing drives, with a new profile in `userDataDir`. Gives a way to close it. */
export async function openUndriven(name: BrowserName, url: string, userDataDir: string) {
  mkdirSync(userDataDir);
  const preferences = Object.entries(FIREFOX_PREFERENCES).map(
    ([key, value]) => `user_pref("${key}", ${value});`,
  );
  writeFileSync(join(userDataDir, "user.js"), preferences.join("\n"));
  const options: LaunchOptions = BROWSERS[name].options;
  const flags = await defaultArgs({ ...options, userDataDir, args: [...(options.args ?? []), url] });
  const child = spawn(programOf(name), flags, { stdio: "ignore" });
  const ended = once(child, "exit");
  return () => child.kill() && ended;
}

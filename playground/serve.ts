import { preview, type PreviewServer } from "vite";

/** Serves a built playground to this machine only, on `port` or the next free one. */
export function servePlayground(folder: string, port: number): Promise<PreviewServer> {
  return preview({
    configFile: false,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: folder },
    preview: {
      host: "127.0.0.1",
      port,
      // These give the page SharedArrayBuffer, and so threads. Without them it works on one thread.
      headers: {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
      },
    },
  });
}

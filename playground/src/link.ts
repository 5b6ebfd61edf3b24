// Keeps the code in the URL's fragment, which a browser sends to no server.
import { examples } from "./examples.js";

export function fragmentFor(code: string): string {
  const example = examples.find((candidate) => candidate.code === code);
  if (example) return `#example=${example.name}`;
  const bytes = Array.from(new TextEncoder().encode(code), (byte) => String.fromCharCode(byte));
  return `#code=${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Gives `undefined` for a damaged link. */
export function codeFrom(fragment: string): string | undefined {
  if (fragment === "") return examples[0].code;
  if (!fragment.startsWith("#code="))
    return examples.find(({ name }) => fragment === `#example=${name}`)?.code;
  try {
    const bytes = atob(fragment.slice("#code=".length).replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder("utf-8", { fatal: true }).decode(
      Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
    );
  } catch {
    return undefined;
  }
}

// Keeps the code in the URL's fragment, which a browser sends to no server. docs/playground.md has the formats.
import crc32 from "crc-32";
import type { Example } from "./examples.js";

export interface Linked {
  code: string;
  /** An unversioned link has no checksum, so it may have been cut or changed. */
  kind: "example" | "checked" | "unchecked";
}

const checksumOf = (text: string): string => (crc32.str(text) >>> 0).toString(16).padStart(8, "0");

function toBase64Url(code: string): string {
  const bytes = Array.from(new TextEncoder().encode(code), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): string | undefined {
  if (text.length % 4 === 1) return undefined;
  const bytes = Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  const code = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes));
  // Most cuts leave part of a byte or of a character, which does not survive the way back.
  return toBase64Url(code) === text ? code : undefined;
}

export function fragmentFor(code: string, examples: readonly Example[]): string {
  const example = examples.find((candidate) => candidate.code === code);
  if (example) return `#example=${example.name}`;
  const text = toBase64Url(code);
  return `#v2=${text}.${checksumOf(text)}`;
}

/** Gives `undefined` for a damaged link. */
export function readFragment(fragment: string, examples: readonly Example[]): Linked | undefined {
  if (fragment === "") return { code: examples[0].code, kind: "example" };
  // A link that is taken from a sentence often brings the punctuation after it.
  const [, format, text, checksum] = /^#(\w+)=([\w-]*)(?:\.(\w+))?[.,;:!?)\]=]*$/.exec(fragment) ?? [];
  const linked = (kind: Linked["kind"], code?: string): Linked | undefined =>
    code === undefined ? undefined : { code, kind };
  if (format === "v2" && checksum === checksumOf(text)) return linked("checked", fromBase64Url(text));
  if (checksum !== undefined) return undefined;
  if (format === "code") return linked("unchecked", fromBase64Url(text));
  if (format === "example") return linked("example", examples.find(({ name }) => name === text)?.code);
  return undefined;
}

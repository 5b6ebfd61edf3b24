import { recognize } from "../../io/formats/signature.js";
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";

/** The text of a file, in the caller's encoding or else in UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array, given: string | undefined): string {
  refuseBinary(bytes);
  const encoding = markedEncoding(bytes) ?? given ?? unmarkedUtf16(bytes);
  const text = decode(bytes, encoding ?? "utf-8");
  if (text !== undefined) return text;
  if (encoding !== undefined)
    throw new FormatError(`the file is not valid ${encoding}. Check the option encoding`);
  const western = decode(bytes, "windows-1252") ?? "";
  // Any bytes decode as Windows-1252, but other scripts show: as runs of accents, controls or symbols in words.
  const strange = /[^\0-\x7f]{4}|[\x80-\x9f]|[ÂÃ][^\0-\x7fÀ-ÿ]|â€|[a-z][¡-¨¬¯±¶¸¹³¼-¿][a-z]/.exec(western); // oxlint-disable-line no-control-regex
  if (!strange) return western;
  const line = western.slice(0, strange.index).split(/\r\n?|\n/).length;
  const sample = showText(western.slice(strange.index, strange.index + 12).split(/[\r\n]/)[0]);
  throw new FormatError(
    `line ${line}: the file is not UTF-8, and Windows-1252 gives ${sample}. ` +
      'Pass its encoding, such as encoding: "windows-1252", "windows-1251", "shift_jis" or "euc-kr"',
  );
}

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    if (decoder.encoding !== "windows-1252") return decoder.decode(bytes);
    // Unless it is streaming, Node 20 reads this encoding as Latin-1, which loses € and the curly quotes.
    return decoder.decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8" : undefined;
}

/** In UTF-16, each delimiter and line ending has a zero byte, which no other text has. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const zeros = [0, 0];
  bytes.subarray(0, 1024).forEach((byte, at) => (zeros[at % 2] += Number(byte === 0)));
  if (zeros[1] > 4 * zeros[0] + 1) return "utf-16le";
  return zeros[0] > 4 * zeros[1] + 1 ? "utf-16be" : undefined;
}

function refuseBinary(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "PK\x03\x04" || start === "\xd0\xcf\x11\xe0") {
    throw new FormatError(
      "this is a workbook or a zip archive, not a CSV file. Save the sheet as CSV, or unpack it",
    );
  }
  const kind = recognize(bytes);
  if (kind) throw new FormatError(`this is not a CSV file: ${kind}`);
}

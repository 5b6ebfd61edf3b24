// Bytes to text. No detection library serves here: on short files they take "café" for Cyrillic, and miss UTF-16.
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";

/* oxlint-disable no-control-regex */
// Any bytes decode as Windows-1252, but other scripts show: as runs of accents, controls or symbols in words.
const GARBLED = /[^\0-\x7f]{4}|[\x80-\x9f]|[ÂÃ][^\0-\x7fÀ-ÿ]|â€|[a-z][¡-¨¬¯±¶¸¹³¼-¿][a-z]/;
// So does a short word, such as "ÄÐ" for 男, in a file where no accent sits among letters as a Western one does.
const SHORT_WORD = /(?<![a-z¡-ÿ])(?!«)([¡-ÿ])(?!\1)[¡-ÿ]+(?![a-z¡-ÿ])|¤[a-z]/i;
const LONE_ACCENT = /[a-z][À-ÿ][\0-\x7f]|[\0-\x7f][À-ÿ][a-z]/i;
// Part of a UTF-8 character, unlike the end of "café".
const BROKEN_END = /[a-z][Â-Þ]$|[^a-zA-Z][à-ô][^\0-\x7f]+$/;
const NOT_ASCII = /[^\0-\x7f]/;
/* oxlint-enable no-control-regex */

/** The text of a file, in the caller's encoding or else in UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array, given: string | undefined): string {
  const encoding = markedEncoding(bytes) ?? given ?? unmarkedUtf16(bytes);
  const text = decode(bytes, encoding ?? "utf-8");
  if (text !== undefined) return text;
  const western = encoding ? "" : (decode(bytes, "windows-1252") ?? "");
  // A stream may stop inside a character.
  const start = decode(bytes, encoding ?? "utf-8", { stream: true });
  if (start !== undefined && (encoding || NOT_ASCII.test(start) || BROKEN_END.test(western.slice(-4)))) {
    throw new FormatError(
      `line ${lineCount(start)}: the file is cut short, inside its last character. Copy or download it again`,
    );
  }
  if (encoding) throw new FormatError(`the file is not valid ${encoding}. Check the option encoding`);
  const strange = GARBLED.exec(western) ?? (LONE_ACCENT.test(western) ? null : SHORT_WORD.exec(western));
  if (!strange) return western;
  const sample = showText(western.slice(strange.index, strange.index + 12).split(/[\r\n]/)[0]);
  throw new FormatError(
    `line ${lineCount(western.slice(0, strange.index))}: the file is not UTF-8, and Windows-1252 gives ${sample}. ` +
      'Pass its encoding, such as encoding: "windows-1252", "windows-1251", "gbk", "shift_jis" or "euc-kr"',
  );
}

function decode(bytes: Uint8Array, encoding: string, { stream } = { stream: false }): string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, which loses € and the curly quotes.
    return decoder.decode(bytes, { stream: stream || decoder.encoding === "windows-1252" });
  } catch {
    return undefined;
  }
}

function lineCount(text: string): number {
  return text.split(/\r\n?|\n/).length;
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

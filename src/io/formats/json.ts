import { FormatError } from "../../core/errors.js";
import { showText } from "../../core/quote.js";
import { isRecord } from "../../core/records.js";

/** A JSON object whose keys, `namesDepth` objects deep, name tensors. */
export function parseNamed(bytes: Uint8Array, what: string, namesDepth: number): Record<string, unknown> {
  let text: string, value: unknown;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    value = JSON.parse(text);
  } catch (cause) {
    throw new FormatError(`${what} is not valid JSON in UTF-8`, { cause });
  }
  if (!isRecord(value)) throw new FormatError(`${what} is not a JSON object`);
  const repeated = repeatedKey(text, namesDepth);
  if (repeated !== undefined) throw new FormatError(`${what} gives the name ${showText(repeated)} twice`);
  return value;
}

/** The first key that an object at some depth of valid JSON has twice. `JSON.parse` keeps the last, silently. */
function repeatedKey(json: string, wantedDepth: number): string | undefined {
  const seen = new Set<string>();
  let [depth, stringStart, stringEnd] = [0, 0, 0];
  for (let at = 0; at < json.length; at++) {
    if (json[at] === '"') {
      for (stringStart = at++; json[at] !== '"'; at++) if (json[at] === "\\") at++;
      stringEnd = at + 1;
    } else if (json[at] === "{") depth++;
    else if (json[at] === "}") {
      if (depth-- === wantedDepth) seen.clear();
    } else if (json[at] === ":" && depth === wantedDepth) {
      const key: string = JSON.parse(json.slice(stringStart, stringEnd));
      if (seen.size === seen.add(key).size) return key;
    }
  }
  return undefined;
}

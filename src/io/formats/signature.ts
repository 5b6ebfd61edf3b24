import { FormatError } from "../../core/errors.js";

/** How many leading bytes tell one kind of file from another. */
export const SIGNATURE_BYTES = 64;

/** The formats of tensor files. */
export type TensorFormat = "npy" | "npz" | "safetensors";

export const PICKLE_REFUSAL =
  "holds pickled Python objects, which are never loaded. Save it from Python as safetensors or plain arrays";

/* oxlint-disable no-control-regex */
const FORMATS: readonly (readonly [TensorFormat, RegExp])[] = [
  ["npy", /^\x93NUMPY/],
  ["npz", /^PK(\x03\x04|\x05\x06)/],
  ["safetensors", /^.{4}\0{4}\s*\{/s],
];

const STRANGERS: readonly (readonly [RegExp, string])[] = [
  [/^$/, "it is empty"],
  [/^\x80[\x02-\x05]/, `it ${PICKLE_REFUSAL}`],
  [/^\x1f\x8b/, "it is compressed with gzip. Unpack it first"],
  [/^version https:\/\/git-lfs/, "it is a Git LFS pointer. Fetch the real file with git lfs pull"],
  [
    /^(\xef\xbb\xbf)?\s*\{\s*"(metadata|weight_map)"\s*:\s*\{/,
    "it looks like the index of a sharded checkpoint. Pass its path or URL to loadSafetensors",
  ],
  [/^\s*<(!doctype html|html)/i, "it is a web page. Check the address"],
  [/^GGUF/, "it is a GGUF file"],
  [/^\x89HDF/, "it is an HDF5 file"],
];
/* oxlint-enable no-control-regex */

const LOADERS: Record<TensorFormat, string> = {
  npy: "it is an .npy file. Use loadNpy",
  npz: "it is a zip archive, such as an .npz file (use loadNpz), a workbook or a pickled PyTorch checkpoint",
  safetensors: "it is a safetensors file. Use loadSafetensors",
};

function asText(start: Uint8Array): string {
  return String.fromCharCode(...start.subarray(0, SIGNATURE_BYTES));
}

export function formatOf(start: Uint8Array): TensorFormat | undefined {
  const text = asText(start);
  return FORMATS.find(([, signature]) => signature.test(text))?.[0];
}

export function isJsonObject(start: Uint8Array): boolean {
  // The length of a safetensors header may start with the byte of a brace, but zeros follow it.
  return /^(\xef\xbb\xbf)?\s*\{\s*["}]/.test(asText(start)) && !start.includes(0);
}

/** What a file is instead of what was asked for, if its first bytes tell. */
export function recognize(start: Uint8Array): string | undefined {
  const format = formatOf(start);
  const text = asText(start);
  return format ? LOADERS[format] : STRANGERS.find(([signature]) => signature.test(text))?.[1];
}

export function wrongFormat(wanted: string, start: Uint8Array): FormatError {
  return new FormatError(`this is not ${wanted}: ${recognize(start) ?? "it does not start like one"}`);
}

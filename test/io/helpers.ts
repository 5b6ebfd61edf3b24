import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { encodeSafetensors } from "shapewise/io";
import { expect, onTestFinished } from "vitest";

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "shapewise-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const contents = (tensor) => ({
  shape: [...tensor.shape],
  dtype: tensor.dtype,
  data: Array.from(tensor.toTypedArray(), Number),
});

export async function expectRefusal(loading, message, name = "FormatError") {
  await expect(loading).rejects.toMatchObject({ name, message: expect.stringMatching(message) });
}

export function npyFile(dict, data = []) {
  const preamble = Buffer.from("\x93NUMPY\x01\x00__", "latin1");
  preamble.writeUInt16LE(dict.length, 8);
  return Buffer.concat([preamble, Buffer.from(dict), Buffer.from(data)]);
}

export const npyDict = (descr, shape) => `{'descr': '${descr}', 'fortran_order': False, 'shape': ${shape}, }`;

export function safetensorsFile(header, data = []) {
  const json = Buffer.from(typeof header === "string" ? header : JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, Buffer.from(data)]);
}

export const INDEX = "model.safetensors.index.json";

/** The files of a checkpoint by name, from the tensors of each shard. */
export function shardedFiles(shards) {
  const entries = Object.entries(shards);
  const listed = entries.flatMap(([file, tensors]) => Object.keys(tensors).map((name) => [name, file]));
  return {
    [INDEX]: JSON.stringify({ metadata: { total_size: 7 }, weight_map: Object.fromEntries(listed) }, null, 2),
    ...Object.fromEntries(
      entries.map(([file, tensors]) => [file, encodeSafetensors(tensors, { metadata: { format: "pt" } })]),
    ),
  };
}

export function writeFiles(folder, files) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

/** A response that does not tell its length and arrives `step` bytes at a time. */
export function trickle(bytes, step) {
  let at = 0;
  const pull = (controller) =>
    at < bytes.length ? controller.enqueue(bytes.subarray(at, (at += step))) : controller.close();
  return new Response(new ReadableStream({ pull }));
}

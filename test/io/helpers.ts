import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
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

/** A response that does not tell its length and arrives `step` bytes at a time. */
export function trickle(bytes, step) {
  let at = 0;
  const pull = (controller) =>
    at < bytes.length ? controller.enqueue(bytes.subarray(at, (at += step))) : controller.close();
  return new Response(new ReadableStream({ pull }));
}

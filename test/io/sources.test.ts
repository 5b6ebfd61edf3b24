import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { ones } from "shapewise";
import {
  encodeNpy,
  encodeNpz,
  encodeSafetensors,
  inspectFile,
  loadNpy,
  loadNpz,
  loadSafetensors,
} from "shapewise/io";
import { afterAll, expect, test } from "vitest";
import { expectRefusal, fixture, scratchFolder, trickle } from "./helpers.js";

const bytes = encodeNpy(ones([100_000]));
const routes = {
  "/plain": (response) => response.end(bytes),
  "/gzip": (response) => response.setHeader("content-encoding", "gzip").end(gzipSync(bytes)),
  "/broken": (response) => response.write(bytes.subarray(0, 1000), () => response.destroy()),
  "/hangs-up": (response) => response.destroy(),
  "/stalls": (response) => response.write(bytes.subarray(0, 1000)),
};
const server = createServer((request, response) =>
  (routes[request.url] ?? (() => response.writeHead(404).end()))(response),
);
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
afterAll(() => void server.close().closeAllConnections());

test.each([
  ["a URL string", () => `${origin}/plain`],
  ["a URL", () => new URL("/plain", origin)],
  ["a compressed response", () => fetch(`${origin}/gzip`)],
  ["a cloned response", () => new Response(bytes).clone()],
  ["a data URL", () => `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`],
  ["a File", () => new File([bytes], "ones.npy")],
  ["an ArrayBuffer", () => bytes.buffer],
  ["an ArrayBuffer of another realm", () => runInNewContext("new Uint8Array(bytes).buffer", { bytes })],
  ["a DataView", () => new DataView(bytes.buffer)],
])("loads from %s", async (_, open) => {
  expect((await loadNpy(await open())).sum().item()).toBe(100_000);
});

test("loads from a file: URL, as an object or a string", async () => {
  const url = pathToFileURL(fixture("scalar.npy"));
  expect([(await loadNpy(url)).item(), (await loadNpy(url.href)).item()]).toEqual([3.5, 3.5]);
});

test("the result does not share the caller's bytes", async () => {
  const source = readFileSync(fixture("scalar.npy"));
  const loaded = await loadNpy(source);
  source.fill(0);
  expect(loaded.item()).toBe(3.5);
});

test("failures name the file and the cause, but not a URL's query", async () => {
  await expectRefusal(
    loadNpy(`${origin}/gone?token=secret`),
    /^loadNpy: http:[\d/.:]+gone: .* HTTP 404 Not Found$/,
  );
  await expectRefusal(loadNpy(`${origin}/broken`), /download broke off/);
  await expectRefusal(loadNpy(`${origin}/hangs-up`), /request failed/);
  await expectRefusal(loadNpy(fixture("truncated.npy")), /^loadNpy: .*truncated\.npy: /);
  await expectRefusal(loadNpy(scratchFolder()), /is a folder/);
  await expect(loadNpy(fixture("absent.npy"))).rejects.toMatchObject({ code: "ENOENT" });
});

test("bad arguments reject with a TypeError", async () => {
  const used = new Response(bytes);
  await used.arrayBuffer();
  await expectRefusal(loadNpy(used), /already been read/, "TypeError");
  await expectRefusal(loadNpy(3), /a source is a path/, "TypeError");
  await expectRefusal(loadNpy(Promise.resolve(bytes)), /Await it first/, "TypeError");
  await expectRefusal(loadNpy(bytes, { onProgress() {} }), /Options go third/, "TypeError");
  await expectRefusal(loadNpy(bytes, undefined, { progress() {} }), /unknown option "progress"/, "TypeError");
});

test.each([
  [loadNpy, bytes],
  [loadNpz, encodeNpz({ x: ones([100_000]) })],
  [loadSafetensors, encodeSafetensors({ x: ones([100_000]) })],
])("%o reports progress that rises to the total", async (load, file) => {
  for (const source of [file, trickle(file, 50_000)]) {
    const reports = [];
    await load(source, undefined, { onProgress: (progress) => reports.push(progress) });
    const loaded = reports.map((report) => report.loaded);
    expect(loaded).toEqual(loaded.toSorted((left, right) => left - right));
    expect(new Set(loaded).size).toBeGreaterThan(3);
    expect(reports.at(-1)).toEqual({ loaded: file.length, total: file.length });
  }
});

test("a signal stops a load, even one that has stalled", async () => {
  for (const source of [bytes, `${origin}/stalls`, await fetch(`${origin}/stalls`)]) {
    const stop = new AbortController();
    const abort = () => stop.abort();
    const onProgress = source === bytes ? abort : () => setTimeout(abort);
    await expect(loadNpy(source, undefined, { onProgress, signal: stop.signal })).rejects.toThrow(/aborted/);
  }
});

test("inspecting, or loading one tensor of several, leaves the other data unread", async () => {
  const tensors = { large: ones([2_000_000]), small: ones([2]) };
  for (const [file, load] of [
    [encodeSafetensors(tensors), loadSafetensors],
    [encodeNpz(tensors), loadNpz],
  ]) {
    const reports = [];
    const options = { onProgress: ({ loaded }) => reports.push(loaded) };
    expect((await inspectFile(file, options)).tensors.map(({ bytes }) => bytes)).toEqual([8_000_000, 8]);
    expect(Object.keys(await load(file, { small: {} }, options))).toEqual(["small"]);
    expect(Math.max(...reports.filter((loaded) => loaded !== file.length))).toBeLessThan(100_000);
    expect(await inspectFile(trickle(file, 50_000))).toEqual(await inspectFile(file));
    expect((await load(trickle(file, 50_000), { small: {} })).small.toArray()).toEqual([1, 1]);
  }
});

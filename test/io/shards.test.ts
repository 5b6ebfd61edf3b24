import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ones, tensor } from "shapewise";
import { encodeSafetensors, inspectFile, loadSafetensors } from "shapewise/io";
import { afterAll, describe, expect, test } from "vitest";
import { expectRefusal, INDEX, scratchFolder, shardedFiles, writeFiles } from "./helpers.js";

const [FIRST, SECOND] = ["model-1.safetensors", "more/model #2 100%.safetensors"];
const files = shardedFiles({
  [FIRST]: { large: ones([100_000]), a: tensor([1, 2]) },
  [SECOND]: { b: tensor([3, 4, 5]) },
});
const without = (name) => Object.fromEntries(Object.entries(files).filter(([other]) => other !== name));
const indexOf = (weightMap) => JSON.stringify({ weight_map: weightMap });
const sums = (tensors) =>
  Object.fromEntries(Object.entries(tensors).map(([name, x]) => [name, x.sum().item()]));
const ALL = { large: 100_000, a: 3, b: 12 };

const site = { files: {}, requests: [], notFound: undefined };
const server = createServer((request, response) => {
  site.requests.push(request.url);
  const name = decodeURIComponent(request.url.replace(/\?.*/, "")).replace("/model/", "");
  if (Object.hasOwn(site.files, name)) response.end(site.files[name]);
  else response.writeHead(site.notFound ? 200 : 404).end(site.notFound);
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => void server.close().closeAllConnections());

function serve(served, notFound) {
  Object.assign(site, { files: served, requests: [], notFound });
  return `http://127.0.0.1:${server.address().port}/model`;
}

describe.each([
  ["on disk", (given) => writeFiles(scratchFolder(), given)],
  ["over HTTP", (given) => serve(given)],
])("%s", (_, place) => {
  test("a checkpoint loads from its index or its folder", async () => {
    const folder = place(files);
    const asUrl = (text) => (text.startsWith("http") ? new URL(text) : pathToFileURL(text));
    for (const source of [folder, `${folder}/`, `${folder}/${INDEX}`]) {
      expect(sums(await loadSafetensors(source))).toEqual(ALL);
      expect(sums(await loadSafetensors(asUrl(source)))).toEqual(ALL);
    }
  });

  test("a folder's single file comes before its index", async () => {
    const folder = place({ ...files, "model.safetensors": encodeSafetensors({ only: ones([2]) }) });
    expect(sums(await loadSafetensors(folder))).toEqual({ only: 2 });
    await expectRefusal(loadSafetensors(`${place({})}/`), /neither model.safetensors nor .*index.json/);
  });

  test("progress rises once, to the size of all the shards", async () => {
    const reports = [];
    await loadSafetensors(place(files), undefined, { onProgress: (report) => reports.push(report) });
    const total = files[FIRST].length + files[SECOND].length;
    const loaded = reports.map((report) => report.loaded);
    expect(reports).toEqual(
      loaded.toSorted((left, right) => left - right).map((done) => ({ loaded: done, total })),
    );
    expect([new Set(loaded).size > 2, loaded.at(-1)]).toEqual([true, total]);
  });

  test("a signal stops it", async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    await expect(loadSafetensors(place(files), undefined, options)).rejects.toThrow(/aborted/);
  });

  test("only the shards that hold what is expected are needed", async () => {
    const folder = place(without(FIRST));
    expect(sums(await loadSafetensors(folder, { b: { shape: [3] } }))).toEqual({ b: 12 });
    await expectRefusal(loadSafetensors(folder, { c: {} }), /index.json: .* lacks "c"/);
  });

  test("a missing shard or a wrong size shows before any data is read", async () => {
    const reports = [];
    const options = { onProgress: (report) => reports.push(report) };
    await expectRefusal(
      loadSafetensors(place(without(SECOND)), undefined, options),
      /2.*100%.*(is missing|HTTP 404)/,
    );
    const expected = { a: { shape: ["n"] }, b: { shape: ["n"] } };
    await expectRefusal(loadSafetensors(place(files), expected, options), /"b"/, "ShapeError");
    expect(reports).toEqual([]);
  });

  test.each([
    [{ [FIRST]: files[FIRST].subarray(0, -1) }, /model-1.safetensors: .*truncated/],
    [{ [FIRST]: "version https://git-lfs.github.com/spec/v1\n" }, /model-1.safetensors: .*Git LFS/],
    [{ [INDEX]: indexOf({ b: FIRST }) }, /model-1.safetensors: the shard lacks "b"/],
    [{ [INDEX]: indexOf({ a: INDEX }) }, /index.json: this is not a safetensors file/],
    [{ [INDEX]: indexOf({ a: 1 }) }, /weight_map must map/],
    [{ [INDEX]: `{"weight_map":{"a":"${FIRST}","a":"${SECOND}"}}` }, /gives the name "a" twice/],
    [{ [INDEX]: files[INDEX].slice(0, -5) }, /index is not valid JSON/],
    [{ [INDEX]: '{"model_type":"llama"}' }, /no weight_map/],
  ])("damage %# is named", (changes, cause) =>
    expectRefusal(loadSafetensors(`${place({ ...files, ...changes })}/${INDEX}`), cause),
  );

  test("the index decides between two shards that hold one name, and may start with a BOM", async () => {
    const twice = shardedFiles({ one: { a: ones([1]), b: ones([1]) }, two: { a: ones([2]), b: ones([2]) } });
    const folder = place({ ...twice, [INDEX]: `\uFEFF${indexOf({ a: "one", b: "./two" })}` });
    expect(sums(await loadSafetensors(folder))).toEqual({ a: 1, b: 2 });
  });

  test.each(["../x", "more/../../x", "..\\x", "/x", "//x", "C:x", "file:x", ""])(
    "an index cannot name %j",
    (name) =>
      expectRefusal(
        loadSafetensors(`${place({ [INDEX]: indexOf({ a: name }) })}/${INDEX}`),
        /not a file inside its folder/,
      ),
  );

  test("inspectFile lists every shard", async () => {
    const { format, tensors, metadata } = await inspectFile(place(files));
    expect([format, { ...metadata }]).toEqual(["safetensors", { format: "pt", total_size: "7" }]);
    expect(tensors.map(({ name, bytes, shard }) => [name, bytes, shard])).toEqual([
      ["large", 400_000, FIRST],
      ["a", 8, FIRST],
      ["b", 12, SECOND],
    ]);
  });
});

test("a shard's name stays text in its URL, and the query is passed on", async () => {
  const folder = serve(shardedFiles({ "%2e%2e/x?y": { a: ones([1]) } }));
  expect(sums(await loadSafetensors(`${folder}/${INDEX}?revision=2#top`))).toEqual({ a: 1 });
  expect(new Set(site.requests.slice(1))).toEqual(new Set(["/model/%252e%252e/x%3Fy?revision=2"]));
});

test("a server that answers with a page for whatever it lacks", async () => {
  expect(sums(await loadSafetensors(serve(files, "<!doctype html>")))).toEqual(ALL);
});

test("links may lead to where the index's own does, as in Hugging Face's cache, and nowhere else", async () => {
  const root = scratchFolder();
  const cached = shardedFiles({ shard: { a: ones([2]) } });
  writeFiles(join(root, "blobs"), { 1: cached[INDEX], 2: cached.shard });
  for (const folder of ["snapshot", "stranger"]) {
    mkdirSync(join(root, folder));
    symlinkSync("../blobs/2", join(root, folder, "shard"));
  }
  symlinkSync("../blobs/1", join(root, "snapshot", INDEX));
  writeFileSync(join(root, "stranger", INDEX), cached[INDEX]);
  expect(sums(await loadSafetensors(join(root, "snapshot")))).toEqual({ a: 2 });
  await expectRefusal(loadSafetensors(join(root, "stranger")), /"shard" is a link to a file outside/);
});

test("a shard that changes after its header was checked is refused", async () => {
  const folder = writeFiles(scratchFolder(), files);
  const onProgress = () => writeFiles(folder, { [SECOND]: encodeSafetensors({ b: ones([4]) }) });
  await expectRefusal(loadSafetensors(folder, undefined, { onProgress }), /shard changed/);
});

test("an index with no location says what it is", async () => {
  for (const source of [Buffer.from(files[INDEX]), new Blob([files[INDEX]]), new Response(files[INDEX])]) {
    await expectRefusal(loadSafetensors(source), /index of a sharded checkpoint. Pass its path or URL/);
  }
});

// What a run prints, how it fails and how it is stopped.
import { expect, inject, it } from "vitest";
import { servePlayground } from "../../../playground/serve.js";
import { allowErrors, eventually, focusEnd, linkTo, open, page, press, run, share, text } from "./visitor.js";

const focused = () =>
  page.evaluate(() => document.activeElement!.closest("[id=editor], button, [id=output]")?.id);

it("prints empty, large, disposed and nested values, and has the other entries", async () => {
  const output = await run(`import { tensor, zeros } from "shapewise";
    import { parseCsv } from "shapewise/data";
    import { encodeNpz, loadNpz } from "shapewise/io";
    import { assertClose } from "shapewise/testing";
    assertClose((await loadNpz(encodeNpz({ x: tensor([1]) }, { compress: true }))).x, [1]);
    const gone = zeros([2, 2]);
    gone.dispose();
    console.log(zeros([0, 3]), zeros([1]).expand([1e4, 1e4]), gone);
    console.log({ rows: [parseCsv("a,b\\n1,2").rowCount, 2n, -0, Promise.resolve()] });`);
  expect(output).toMatch(/\[0, 3\] float32[^]*up to 50,000,000 values[^]*<disposed>/);
  expect(output).toContain("{ rows: [1, 2n, -0, Promise (not awaited)] }");
  await eventually("#verdict").toBe("No errors");
});

it.each([
  ["console.assert(true); console.assert(false)", /^Assertion failed$/],
  ['console.assert(false, "%d rows", 2, [3])', /^Assertion failed: 2 rows \[3\]$/],
  ["console.dir({ a: [1] }, { depth: 2 })", /^\{ a: \[1\] \}$/],
  [
    'console.time("fit"); console.timeLog("fit", 1); console.timeEnd("fit")',
    /^fit: [\d.]+ ms 1\nfit: [\d.]+ ms$/,
  ],
  ['console.timeEnd("never")', /^The timer "never" was not started$/],
  ["console.count(); console.count(); console.countReset(); console.count()", /^default: 1\n.*2\n.*1$/],
  ['console.group("a"); console.log("b"); console.groupEnd(); console.log("c")', /^a\n {2}b\nc$/],
  ['console.log("%s is %i%%%c", "it", 7.5, "color: red"); console.log("5%s")', /^it is 7%\n5%s$/],
  ['const inner = () => console.trace("here");\ninner();', /^Trace: here \(line 1, from line 2\)$/],
])("prints %s", async (code, printed) => {
  expect(await run(code)).toMatch(printed);
});

it("prints markup as text", async () => {
  const markup = "<b>bold</b><img src=x>";
  const output = await run(`console.log("${markup}"); throw new Error("${markup}");`);
  expect(output).toMatch(new RegExp(`^${markup}\\s+line 1\\s+Error: ${markup}$`));
  expect(await page.$$("#output b, #output img")).toEqual([]);
});

// The lines before each failure are ones that the compiler drops.
it.each([
  ["in the code", "JSON.parse('null').size;", "TypeError"],
  ["in the library", "zeros([2]).reshape([3]);", "ShapeError: reshape"],
  [
    "deep in the library",
    "Array.from({ length: 9 }).reduce((inner) => new Sequential(inner), new Linear(3, 3)).forward(zeros([2]));",
    "ShapeError",
  ],
  ["after an await", "await 0; throw new RangeError('late');", "RangeError: late"],
  ["in a promise that is not awaited", "Promise.reject(new RangeError('lost'));", "RangeError: lost"],
  ["in a timer", "await new Promise(() => setTimeout(() => { throw new Error('tick'); }));", "Error: tick"],
])("gives the line of an error %s", async (_, code, message) => {
  allowErrors(/lost/); // Firefox logs a rejection in a worker even if it is handled
  const imports = 'import { zeros } from "shapewise";\nimport { Linear, Sequential } from "shapewise/nn";';
  const output = await run(`${imports}\n\ninterface Erased {\n}\n\n${code}\n`);
  expect(output).toContain(`line 7\n${message}`);
});

it("leads from an error to its line", async () => {
  await run("\nnull.x;\n");
  await page.click("#output button");
  await press("Home");
  await page.keyboard.type("//");
  expect(await share()).toBe(linkTo("\n//null.x;\n"));
});

it.each([
  ['import "lodash";', 'can import only shapewise and its subpaths; got "lodash"'],
  ['import "shapewise/net";', 'can import only shapewise and its subpaths; got "shapewise/net"'],
  ["const twice = 1; const twice = 2;", "SyntaxError"],
  ['throw "no stack";', "no stack"],
])("says why %s fails", async (code, reason) => {
  expect(await run(code)).toContain(reason);
  expect(await text("#status")).toBe("Failed");
});

it("keeps running code from fetching another origin", async () => {
  const other = await servePlayground(inject("playgroundFolder"), 0);
  let visits = 0;
  other.httpServer.on("request", (_, response) => {
    visits++;
    response.end();
  });
  const output = await run(`await fetch("${other.resolvedUrls!.local[0]}", { mode: "no-cors" });`);
  await other.close();
  expect([output, visits]).toEqual([expect.stringContaining("TypeError"), 0]);
});

it("stops a loop that prints without end, and can run again", async () => {
  // The lock is freed only when the worker is gone.
  await open(linkTo('await navigator.locks.request("run", () => { for (;;) console.count(); });'));
  await page.click("#run");
  await eventually("#output").toContain("Only the first 500 outputs are shown");
  await page.click("#stop");
  await page.evaluate(() => navigator.locks.request("run", () => {}));
  expect([await text("#status"), await text("#stop:disabled"), await focused()]).toEqual([
    "Stopped",
    "Stop",
    "run",
  ]);
  expect(await run("console.log(6 * 7);")).toBe("42");
});

it.each(["#editor", "#output"])("runs and stops by the keys that it names, from %s", async (part) => {
  const link = linkTo(`console.log("${part}"); while (true) {}`);
  await open(link);
  expect(await text("#keys")).toMatch(/Ctrl\+Enter runs\s+Ctrl\+Shift\+Enter stops/);
  await page.click(part);
  await press("Control+Enter");
  await eventually("#output").toBe(part);
  await press("Control+Shift+Enter");
  expect([await text("#status"), await share()]).toEqual(["Stopped", link]);
});

it("lets the keyboard into the editor and out again, both ways, by the keys that it names", async () => {
  await open(linkTo("// keys\n"));
  await eventually("#verdict").toBe("No errors");
  expect(await text("#keys")).toContain("Esc then Tab leaves the editor");
  await page.focus("#share");
  await press("Tab");
  expect(await focused()).toBe("editor");
  await press("Escape", "Tab");
  expect(await focused()).toBe("output");
  await press("Shift+Tab", "Escape", "Shift+Tab");
  expect(await focused()).toBe("share");

  await focusEnd();
  await press("Tab", "Escape", " ", "Tab");
  expect(await focused()).toBe("editor");
  expect(await share()).toBe(linkTo("// keys\n    "));
});

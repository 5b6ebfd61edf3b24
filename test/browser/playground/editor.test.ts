// Hints, errors, hovers and examples.
// To renew the README's picture: SCREENSHOT=docs/playground.png npm run test:browser -- --project chromium editor
import { expect, it } from "vitest";
import {
  append,
  eventually,
  exampleCode,
  home,
  linkTo,
  open,
  page,
  press,
  requests,
  run,
  text,
} from "./visitor.js";

/** Rests the pointer on the first `word` in the editor. */
async function hover(word: string) {
  const { x, y } = await page.$eval(
    ".view-lines",
    (lines, wanted) => {
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.textContent!.includes(wanted));
      const range = new Range();
      range.setStart(walker.currentNode, walker.currentNode.textContent!.indexOf(wanted));
      range.setEnd(walker.currentNode, range.startOffset + wanted.length);
      const box = range.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    },
    word,
  );
  await page.mouse.move(x, y, { steps: 3 });
}

it("shows shapes as inlay hints, and errors as they are typed", async () => {
  await eventually("#verdict").toBe("No errors");
  await eventually(".view-lines").toMatch(/hidden\s*\[2, 4, 20\][^]*strongest\s*\[8\] int64/);
  await append("hidden.reshape([3, 3]);");
  await eventually("#problems").toMatch(/^line 18\s+reshape: .*\[2, 4, 20\]/);
  expect(await text("#verdict")).toBe("1 error");
  await page.waitForSelector(".squiggly-error");
});

it("refuses to index a tensor like an array", async () => {
  await append("\nhidden[0];");
  await eventually("#problems").toContain("line 19");
});

it("completes a tensor's methods, and shows an example as code", async () => {
  await append("\nhidden.logS");
  // The details can be opened only once the signature has arrived.
  await eventually(".suggest-widget.visible").toMatch(/logSoftmax\s*\(method\)/);
  await press("Control+ ");
  await eventually(".suggest-details .monaco-tokenized-source").toMatch(/^\w.*logSoftmax/s);
  expect(await text(".suggest-details")).not.toMatch(/\bts\b|```/);
  await press("Escape");
});

it("keeps the line that is being typed in view when errors appear under it", async () => {
  await open(linkTo("\n".repeat(50)));
  await eventually("#verdict").toBe("No errors");
  await append("one; two; three;");
  await eventually("#verdict").toBe("3 errors");
  // Monaco has only the lines that are in view in the page.
  await eventually(".view-lines").toContain("three");
});

it("shows a method's example as code on hover", async () => {
  await open(linkTo('import { eye } from "shapewise";\nconst x = eye(2).softmax(0);'));
  await eventually(".view-lines").toContain("[2, 2]");
  await hover("softmax");
  await eventually(".monaco-hover .monaco-tokenized-source").toMatch(/\.softmax\(/);
  expect(await text(".monaco-hover")).not.toMatch(/\bts\b|```/);
});

it("words an error about generic sizes plainly, in the list and on hover", async () => {
  const message = "matmul: inner sizes differ (8 and T): [4, T, 8] @ [4, T, 8]";
  await open(linkTo(exampleCode("attention").replace("key.mT", "key")));
  await eventually("#verdict").toBe("1 error");
  expect(await text("#problems")).toContain(`line 12\n${message}`);
  await eventually(".view-lines").toContain("[4, T, 8]");
  await (await page.waitForSelector(".squiggly-error"))!.hover();
  await eventually(".monaco-hover").toContain(message);
  expect(await text("#problems, .monaco-hover")).not.toMatch(/assignable|\$\{/);
});

it("lists errors in the order of their lines, each with its reasons, and leads to them", async () => {
  await open(linkTo("const list: string[] = [1].map(Number);\nconst broken = ;\n"));
  await eventually("#problems").toMatch(/^line 1\n.*\n\s*Type 'number' is not [^]*line 2\n/);
  await page.click("#problems li:last-child button");
  await page.keyboard.type("2");
  await eventually("#verdict").toBe("1 error");
});

it("finds the planted bug, in the same words when compiling and running", async () => {
  const message = "matmul: inner sizes differ (16 and 12): [12, 16] @ [12, 16]";
  await open(`${home}#example=planted-bug`);
  await eventually("#verdict").toBe("1 error");
  expect(await text("#problems")).toContain(`line 12\n${message}`);
  expect(await run()).toContain(`line 12\nShapeError: ${message}`);

  const mended = exampleCode("planted-bug").replace("matmul(key)", "matmul(key.mT)");
  expect(await run(mended)).toContain("[12, 12] float32");
  await eventually("#verdict").toBe("No errors");
});

it.each([
  ["shapes", /\[-4\., -3\., -2\., -1\.\]/],
  ["broadcasting", /\[2, 96, 192\] float32/],
  ["training", /accuracy (9\d|100)%/],
  ["gpu", /This browser has no GPU[^]*accuracy (9\d|100)%/],
  ["attention", /\[4, 8, 8\] float32/],
  ["cached-attention", "The weights of two more tokens"],
  ["resnet-block", "Two channels of the first image"],
])("compiles and runs the example %s", async (name, printed) => {
  await open(`${home}#example=${name}`);
  await eventually("#verdict").toMatch(/error/);
  expect(await text("#problems")).toBe("");
  expect(await run()).toMatch(printed);
  expect(await text("#status")).toContain("Finished");
});

it("follows generic sizes in its hints", async () => {
  await open(`${home}#example=attention`);
  await eventually(".view-lines").toMatch(/scores\s*\[4, T, T\]/);
  if (!process.env.SCREENSHOT) return;
  await page.setViewport({ ...page.viewport()!, deviceScaleFactor: 1.5 });
  await run();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: process.env.SCREENSHOT });
});

it("has needed nothing but its own files", () => {
  expect(requests).toContain(`${home}language.worker.js`);
  const isOwn = (url: string) => url.startsWith("data:") || url.replace("blob:", "").startsWith(home);
  expect(requests.filter((url) => !isOwn(url))).toEqual([]);
});

// The code in the URL: sharing, damage, reloads, Back and Undo.
import { expect, it } from "vitest";
import released from "../fixtures/links-4f2a49d.json" with { type: "json" };
import {
  address,
  append,
  eventually,
  exampleCode,
  focusEnd,
  home,
  linkTo,
  open,
  page,
  press,
  reload,
  run,
  share,
  text,
  visit,
} from "./visitor.js";

const DAMAGED = "This link is damaged";
const FROM_LINK = "This code came from the link";

const chosenExample = () => page.$eval("#examples", (menu: HTMLSelectElement) => menu.value);

it("keeps the code in the URL, through a change of example", async () => {
  await open(linkTo("// größe 形状\n"));
  await append("const kept = 1;");
  await expect.poll(address).toBe(linkTo("// größe 形状\nconst kept = 1;"));
  await page.select("#examples", "attention");
  await eventually(".view-lines").toContain("rearrange");
  await page.evaluate(() => history.back());
  await eventually(".view-lines").toContain("const kept");
  expect(await text("#notice")).toBe("");
});

it("copies the link", async () => {
  const link = await share();
  await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
  await press("Control+v");
  await expect.poll(() => page.$eval("body > input", (input) => input.value)).toBe(link);
  await page.$eval("body > input", (input) => input.remove());
});

it.each([
  ["lacks its last 10 characters", (link: string) => link.slice(0, -10)],
  ["is cut in half", (link: string) => link.slice(0, link.length / 2)],
  ["has one character changed", (link: string) => link.replace("aW1w", "aW2w")],
  ["is of a later version", (link: string) => link.replace("#v2=", "#v3=")],
  ["names no example", () => `${home}#example=none`],
  ["holds no code", () => `${home}#code=%%%`],
])("says that a link which %s is damaged, and leaves it in the address bar", async (_, damage) => {
  const link = damage(linkTo(exampleCode("training")));
  await open(link);
  expect(await text("#notice")).toContain(DAMAGED);
  await eventually("#verdict").toBe("No errors");
  expect([await chosenExample(), await address()]).toEqual(["shapes", link]);
});

it.each(released.links)("opens the link %# of 4f2a49d, whole", async ({ fragment, code }) => {
  await open(home + fragment);
  expect(await text("#notice")).toContain(FROM_LINK);
  await eventually("#verdict").toMatch(/error/);
  if (!code.includes("unfinished")) expect(await text("#notice")).not.toContain(DAMAGED);
  expect(await share()).toBe(linkTo(code.replaceAll("\r\n", "\n")));
});

it.each(released.examples)("opens %s of 4f2a49d", async (fragment) => {
  await open(home + fragment);
  expect([`#example=${await chosenExample()}`, await text("#notice")]).toEqual([fragment, ""]);
});

it("warns of a link of 4f2a49d that is cut between bytes, inside a statement", async () => {
  await open(home + released.links[0].fragment.slice(0, "#code=".length + 600));
  await eventually("#notice").toContain(DAMAGED);
  expect(await text(".view-lines")).toContain("toQuery");
});

it("has nothing to undo in a link that was just opened", async () => {
  const link = linkTo("// first");
  await visit(link);
  await focusEnd();
  await press("Control+z");
  expect(await share()).toBe(link);

  await open(linkTo("// second"));
  await focusEnd();
  await press("Control+z");
  expect(await share()).toBe(linkTo("// second"));
});

it("keeps the very last edit through a reload, as the visitor's own", async () => {
  await append(" and last");
  await reload();
  await eventually(".view-lines").toBe("// second and last");
  expect([await text("#notice"), await address()]).toEqual(["", linkTo("// second and last")]);
});

it("keeps the very last edit through Back and Forward", async () => {
  await append("!");
  await page.evaluate(() => history.back());
  await eventually(".view-lines").toBe("// first");
  await page.evaluate(() => history.forward());
  await eventually(".view-lines").toBe("// second and last!");
});

it("runs code from a link only when Run is pressed, even after a reload", async () => {
  await open(linkTo("console.log(6 * 7);"));
  await reload();
  await eventually("#verdict").toBe("No errors");
  expect(await text("#notice")).toContain(FROM_LINK);
  expect([await text("#output"), await text("#status")]).toEqual(["", ""]);
  expect(await run()).toBe("42");
});

it("keeps edits in the URL where storage is forbidden", async () => {
  const forbid = `Object.defineProperty(window, "sessionStorage", { get() { throw new DOMException(); } })`;
  await visit(linkTo("// no"), () => page.evaluateOnNewDocument(forbid));
  await append(" storage");
  await expect.poll(address).toBe(linkTo("// no storage"));
  await reload();
  await eventually(".view-lines").toBe("// no storage");
  expect(await text("#notice")).toBe("");
});

it("knows an example, and makes the same links, on Windows", async () => {
  const disguise = `Object.defineProperty(navigator, "userAgent", { value: navigator.userAgent + " Windows" })`;
  await visit(`${home}#example=attention`, () => page.evaluateOnNewDocument(disguise));
  expect([await chosenExample(), await text("#notice")]).toEqual(["attention", ""]);
  await open(linkTo("1;"));
  await append("\n2;");
  expect(await share()).toBe(linkTo("1;\n2;"));
});

// After a deliberate change: `npm run build && npx vitest run test/package/api.test.ts --update`, and read the diff.
import { afterAll, expect, test } from "vitest";
import { Consumer, manifest } from "../support/consumer.js";
import { readPublicApi } from "./public-api.js";

const user = new Consumer().addBuild().addPackages(Object.keys(manifest.dependencies));
afterAll(() => user.remove());

const api = readPublicApi(user);

test.each(api)("$entry declares what its snapshot does", async ({ entry, text }) => {
  await expect(text).toMatchFileSnapshot(`api/${entry.replace("/", "-")}.txt`);
});

test.each([
  ["module", "await import"],
  ["commonjs", "require"],
])("as a %s, each entry has exactly the values that it declares", (format, load) => {
  const lists = api.map(({ entry }) => `Object.keys(${load}("${entry}")).sort()`);
  const printed = user.node(`--input-type=${format}`, "-e", `console.log(JSON.stringify([${lists.join()}]))`);
  expect(JSON.parse(printed)).toEqual(api.map(({ values }) => values.toSorted()));
});

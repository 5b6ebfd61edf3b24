// npm run docs
//
// TypeDoc prints signatures as they are declared, and ours are declared for the compiler: `const conv2d: Conv<2>`
// shows no parameter, and `Checked<…>` hides the options. So these scripts ask the type checker instead.
import fs from "node:fs";
import path from "node:path";
import { renderReference } from "./markdown.js";
import { readApi } from "./members.js";
import { root } from "./project.js";

const folder = path.join(root, "docs/api");
const pages = renderReference(readApi());
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
for (const [file, text] of pages) fs.writeFileSync(path.join(folder, file), text);
console.log(`Wrote ${pages.size} pages to docs/api`);

// npm run playground
import path from "node:path";
import { buildPlayground } from "./build.js";
import { servePlayground } from "./serve.js";

const folder = path.join(import.meta.dirname, "../output/playground");
await buildPlayground(folder);
const server = await servePlayground(folder, 5180);
console.log(`The playground is at ${server.resolvedUrls?.local[0]} (Ctrl+C stops it)`);
console.log(`Its static files are in ${path.relative(process.cwd(), folder)}`);

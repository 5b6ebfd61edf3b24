export { nodeOf } from "./history.js";

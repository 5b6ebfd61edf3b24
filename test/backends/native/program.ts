// The native checks as one program, for a Node that is emulated or has the sanitizer loaded. Its argument names
// the part to run.
import { backend, setThreads } from "shapewise";
import { ALL_ROWS } from "../../ops/table/index.js";
import { accuracyCases } from "../properties/accuracy.js";
import { checkOutcomes, outcome } from "../properties/check.js";
import { PROPERTIES } from "../properties/index.js";
import { nativeKernels } from "../chains.js";
import { checkRow, VARIANTS } from "../table-agreement.js";
import { checkOnNative } from "./agreement.js";
import { addon, INSTRUCTION_SETS, NATIVE_CHOICES, onEachSet } from "./instructions.js";
import { misuse } from "./misuse.js";
import { checkLargeProducts } from "./products.js";

if (backend().name !== "native") throw new Error(backend().reason);
setThreads(3);

function checkTable(isLarge: boolean) {
  for (const variant of Object.keys(VARIANTS).filter((name) => (name === "large sizes") === isLarge)) {
    for (const label of Object.keys(ALL_ROWS)) checkRow(label, variant, NATIVE_CHOICES);
  }
}

const PARTS = {
  table: () => checkTable(false),
  "large table": () => checkTable(true),
  properties() {
    for (const name of Object.keys(PROPERTIES)) {
      checkOnNative(name, 40, 3000);
      checkOnNative(name, 4, 100_000);
    }
    for (const example of accuracyCases(500)) {
      checkOutcomes(
        example,
        onEachSet(() => outcome(example, nativeKernels)),
      );
    }
  },
  products: checkLargeProducts,
  misuse: () => Object.keys(PROPERTIES).forEach((name) => misuse(name, 100, 0)),
};
PARTS[process.argv[2]]();
console.log(JSON.stringify({ sets: INSTRUCTION_SETS, workersHelped: addon.tasksDoneByWorkers() > 0 }));

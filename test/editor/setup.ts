import { afterAll, beforeAll, describe } from "vitest";
import { Consumer } from "../support/consumer.js";
import { type Editor, openEditor, typeAt, versions } from "../support/editor/index.js";

/** What is in scope in every snippet. */
export const preamble = `
import { arange, cat, conv1d, crossEntropy, dim, exactDiv, mseLoss, noGrad, randn, rearrange, reduce, tensor, zeros } from "shapewise";
import type { AnyTensor, Shape, Tensor } from "shapewise";
import { loadNpy } from "shapewise/io";
import { Conv2d, Linear, ReLU, Sequential } from "shapewise/nn";
const x = randn([2, 4, 10]);
`;

interface Session {
  version: string;
  editor: () => Editor;
  /** Puts a snippet under the preamble, and gives the offset of its cursor, `‸`. */
  type: (marked: string) => number;
}

/** Defines the same tests for each compiler's editor, open on a user's project. */
export function inEachEditor(define: (session: Session) => void) {
  const user = new Consumer().addBuild();
  user.write("main.ts", "");
  afterAll(() => user.remove());

  describe.each(versions)("TypeScript %s", (version) => {
    let editor: Editor;
    beforeAll(async () => {
      editor = await openEditor(version, user.folder, "main.ts");
    });
    afterAll(() => editor.close());
    define({ version, editor: () => editor, type: (marked) => typeAt(editor, preamble + marked) });
  });
}

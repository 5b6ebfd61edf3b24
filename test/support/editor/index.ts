// One file open in an editor, whichever compiler answers. Positions are offsets into its text.
import { compilers } from "../consumer.js";
import { openInServer } from "./language-server.js";
import { openInService } from "./language-service.js";
import type { Editor } from "./editor.js";

export type { Editor } from "./editor.js";

export const versions = Object.keys(compilers).sort() as (keyof typeof compilers)[];

/** Opens `file`, which must exist in `folder`, beside or under a tsconfig.json. */
export function openEditor(version: keyof typeof compilers, folder: string, file: string): Promise<Editor> {
  return (version === "7" ? openInServer : openInService)(compilers[version], folder, file);
}

/** Types `marked` into the editor, and gives the offset of its cursor, which is written `‸`. */
export function typeAt(editor: Editor, marked: string) {
  editor.edit(marked.replace("‸", ""));
  return marked.indexOf("‸");
}

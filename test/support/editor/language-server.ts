// TypeScript 7, which editors reach through the Language Server Protocol.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { tscOf } from "../consumer.js";
import { connect } from "./connection.js";
import type { Editor } from "./editor.js";

const ERROR_SEVERITY = 1;

const settings = {
  inlayHints: { variableTypes: { enabled: true }, functionLikeReturnTypes: { enabled: true } },
  // Keeps the server from fetching type packages from the registry.
  disableAutomaticTypeAcquisition: true,
};

const capabilities = {
  workspace: { configuration: true },
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    signatureHelp: { signatureInformation: { activeParameterSupport: true } },
  },
};

const plain = (content?: string | { value: string }) =>
  typeof content === "object" ? content.value : (content ?? "");

/** The server spaces some types in its own way: `Tensor<[ 2, 3 ],"bool">`. */
const respace = (label: string) =>
  label
    .replaceAll("[ ", "[")
    .replaceAll(" ]", "]")
    .replaceAll(/,(?! )/g, ", ");

export async function openInServer(compiler: string, folder: string, name: string): Promise<Editor> {
  const { notify, request, close } = connect(tscOf(compiler), ["--lsp", "--stdio"], folder, (method, asked) =>
    method === "workspace/configuration" ? asked.items.map(() => settings) : null,
  );
  const uri = pathToFileURL(path.join(folder, name)).href;
  let text = fs.readFileSync(path.join(folder, name), "utf8");
  let version = 0;

  function positionOf(offset: number) {
    const lines = text.slice(0, offset).split("\n");
    return { line: lines.length - 1, character: lines.at(-1)!.length };
  }

  function offsetOf({ line, character }: { line: number; character: number }) {
    return text.split("\n", line).reduce((offset, before) => offset + before.length + 1, character);
  }

  const ask = (question: string, details?: object) =>
    request(`textDocument/${question}`, { textDocument: { uri }, ...details });

  await request("initialize", { processId: process.pid, rootUri: pathToFileURL(folder).href, capabilities });
  notify("initialized", {});
  notify("textDocument/didOpen", { textDocument: { uri, languageId: "typescript", version, text } });

  return {
    edit(next) {
      text = next;
      notify("textDocument/didChange", {
        textDocument: { uri, version: ++version },
        contentChanges: [{ text }],
      });
    },
    async errors() {
      const { items } = await ask("diagnostic");
      return items
        .filter(({ severity }: any) => severity === ERROR_SEVERITY)
        .map(({ range, message }: any) => ({
          start: offsetOf(range.start),
          end: offsetOf(range.end),
          message,
        }));
    },
    async hover(offset) {
      const hover = await ask("hover", { position: positionOf(offset) });
      const [, code = "", documentation = ""] =
        /^```\w*\n([^]*?)\n```\n?([^]*)/.exec(plain(hover?.contents)) ?? [];
      return { text: code, documentation };
    },
    async inlayHints() {
      const hints = await ask("inlayHint", { range: { start: positionOf(0), end: positionOf(text.length) } });
      return (hints ?? []).map(({ label }: any) => respace([label].flat().map(plain).join("")));
    },
    async completions(offset) {
      const list = await ask("completion", { position: positionOf(offset) });
      return (list?.items ?? []).map((item: any) => ({
        name: item.label,
        documentation: async () => plain((await request("completionItem/resolve", item)).documentation),
      }));
    },
    async signatureHelp(offset) {
      const help = await ask("signatureHelp", { position: positionOf(offset) });
      const { label, parameters, activeParameter, documentation } = help.signatures[help.activeSignature];
      const parameter = parameters[activeParameter ?? help.activeParameter];
      return {
        label,
        parameter: respace(parameter.label),
        documentation: plain(documentation) + plain(parameter.documentation),
      };
    },
    close,
  };
}

// TypeScript 5.9 and 6.0, which editors reach through `createLanguageService`.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type TypeScript from "typescript";
import type { Editor } from "./editor.js";

// As in VS Code, where a member that needs brackets is offered after a dot too.
const preferences = {
  includeCompletionsWithInsertText: true,
  includeInlayVariableTypeHints: true,
  includeInlayFunctionLikeReturnTypeHints: true,
  interactiveInlayHints: true,
};

const join = (parts: readonly { text: string }[] = []) => parts.map(({ text }) => text).join("");

export async function openInService(compiler: string, folder: string, name: string): Promise<Editor> {
  const ts: typeof TypeScript = createRequire(import.meta.url)(compiler);
  const file = path.join(folder, name).replaceAll("\\", "/");
  const config = JSON.parse(fs.readFileSync(path.join(folder, "tsconfig.json"), "utf8"));
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  let text = fs.readFileSync(file, "utf8");
  let version = 0;

  // An editor does not read the other files again after each edit.
  const others = new Map<string, string | undefined>();
  const service = ts.createLanguageService({
    getCompilationSettings: () => options,
    getCurrentDirectory: () => folder,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getProjectVersion: () => String(version),
    getScriptFileNames: () => [file],
    getScriptVersion: (script) => String(script === file ? version : 0),
    getScriptSnapshot(script) {
      if (!others.has(script)) others.set(script, ts.sys.readFile(script));
      const source = script === file ? text : others.get(script);
      return source === undefined ? undefined : ts.ScriptSnapshot.fromString(source);
    },
    fileExists: (script) => ts.sys.fileExists(script),
    readFile: (script) => ts.sys.readFile(script),
    realpath: (script) => fs.realpathSync(script),
  });

  return {
    edit(next) {
      text = next;
      version++;
    },
    async errors() {
      return [...service.getSyntacticDiagnostics(file), ...service.getSemanticDiagnostics(file)].map(
        ({ start = 0, length = 0, messageText }) => ({
          start,
          end: start + length,
          message: ts.flattenDiagnosticMessageText(messageText, "\n"),
        }),
      );
    },
    async hover(offset) {
      const info = service.getQuickInfoAtPosition(file, offset);
      return { text: join(info?.displayParts), documentation: join(info?.documentation) };
    },
    async inlayHints() {
      return service
        .provideInlayHints(file, { start: 0, length: text.length }, preferences)
        .map((hint) => hint.text || join(hint.displayParts));
    },
    async completions(offset) {
      const list = service.getCompletionsAtPosition(file, offset, preferences);
      return (list?.entries ?? []).map(({ name, source, data }) => ({
        name,
        documentation: async () =>
          join(
            service.getCompletionEntryDetails(file, offset, name, {}, source, preferences, data)
              ?.documentation,
          ),
      }));
    },
    async signatureHelp(offset) {
      const help = service.getSignatureHelpItems(file, offset, {})!;
      const item = help.items[help.selectedItemIndex];
      const parameters = item.parameters.map(({ displayParts }) => join(displayParts));
      return {
        label: join(item.prefixDisplayParts) + parameters.join(", ") + join(item.suffixDisplayParts),
        parameter: parameters[help.argumentIndex],
        documentation: join(item.documentation) + join(item.parameters[help.argumentIndex].documentation),
      };
    },
    close: async () => service.dispose(),
  };
}

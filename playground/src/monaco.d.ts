// The parts of Monaco that come without declarations.
declare module "monaco-editor/languages/features/typescript/ts.worker.js" {
  import type TypeScript from "typescript";

  export const ts: { typescript: typeof TypeScript };
  export function initialize(create: (context: unknown, settings: unknown) => TypeScriptWorker): void;
  export class TypeScriptWorker {
    constructor(context: unknown, settings: unknown);
    getLanguageService(): TypeScript.LanguageService;
    getSyntacticDiagnostics(fileName: string): Promise<TypeScript.Diagnostic[]>;
    getSemanticDiagnostics(fileName: string): Promise<TypeScript.Diagnostic[]>;
    getQuickInfoAtPosition(fileName: string, position: number): Promise<TypeScript.QuickInfo | undefined>;
    getCompletionEntryDetails(
      fileName: string,
      position: number,
      entry: string,
    ): Promise<TypeScript.CompletionEntryDetails | undefined>;
    provideInlayHints(fileName: string, start: number, end: number): Promise<unknown[]>;
  }
}

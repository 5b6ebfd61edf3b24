export interface Underline {
  start: number;
  end: number;
  message: string;
}

export interface Completion {
  name: string;
  documentation(): Promise<string>;
}

export interface SignatureHelp {
  label: string;
  /** The label of the parameter under the cursor. */
  parameter: string;
  /** That of the signature, and then that of the parameter. */
  documentation: string;
}

export interface Editor {
  /** Replaces the text of the file. */
  edit(text: string): void;
  errors(): Promise<Underline[]>;
  hover(offset: number): Promise<{ text: string; documentation: string }>;
  /** The hints for the types of variables and for return types, in order. */
  inlayHints(): Promise<string[]>;
  completions(offset: number): Promise<Completion[]>;
  signatureHelp(offset: number): Promise<SignatureHelp>;
  close(): Promise<void>;
}

// Reads the public API and its JSDoc from the source.
import path from "node:path";
import ts from "typescript";
import { type Field, fieldsOf, isOurs, optionsOf } from "./options.js";
import { ENTRIES, projectOptions, root } from "./project.js";

export interface Member {
  entry: string;
  /** Where it is declared, relative to the repository. */
  file: string;
  kind: "function" | "method" | "property" | "class" | "constant" | "type";
  /** `zeros`, `Tensor.sum` or `Table.split`. */
  name: string;
  /** How it is written, with the names of its parameters and without their types. */
  usage: string[];
  description: string;
  throws: string[];
  examples: string[];
  /** The options of what can be called, or the fields of an interface. */
  fields: Field[];
  /** The methods and properties of a class. */
  members: Member[];
}

/** The JSDoc of an overload that exists only to refuse a mistake with a good message. */
const REFUSAL = /^Does not compile.*/m;

function isPublic(symbol: ts.Symbol): boolean {
  const declaration = symbol.declarations?.[0];
  if (!declaration || !isOurs(declaration) || /^[#~]|^__#/.test(symbol.name)) return false;
  const isInternal =
    symbol.getJsDocTags().some(({ name }) => name === "internal") ||
    ts.displayPartsToString(symbol.getDocumentationComment(undefined)).startsWith("For the compiler only");
  return (
    !isInternal &&
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier)
  );
}

function parameterNames(signature: ts.Signature): string[] {
  return signature.parameters.map(({ name, valueDeclaration: declaration }) => {
    if (!declaration || !ts.isParameter(declaration)) return name;
    const shown = ts.isIdentifier(declaration.name) ? name : "options";
    if (declaration.dotDotDotToken) return `...${shown}`;
    return declaration.questionToken || declaration.initializer ? `${shown}?` : shown;
  });
}

/** Overloads that only add parameters are shown as one, with those optional. */
function parameterLists(signatures: readonly ts.Signature[]): string[] {
  const lists = signatures.map(parameterNames);
  const opens = (short: string[], long: string[]): boolean =>
    short.length < long.length && short.every((name, index) => name === long[index]);
  return lists
    .filter((list) => !lists.some((other) => opens(list, other)))
    .map((list) => {
      const required = Math.min(...lists.filter((other) => opens(other, list)).map(({ length }) => length));
      return list.map((name, index) => (index < required ? name : name.replace(/^\w+$/, "$&?"))).join(", ");
    });
}

const BUILT_IN = /^(\w*Array\w*|Blob|Date|Readonly|Record|Response|URL)$/;

/** An alias is spelt out only if it is short and built from nothing private. */
function typeUsage(declaration: ts.Declaration, name: string, publicNames: Set<string>): string {
  const parameters = ts.getEffectiveTypeParameterDeclarations(declaration as ts.TypeAliasDeclaration);
  const names = parameters.map((parameter) => parameter.name.text);
  const head = names.length > 0 ? `${name}<${names.join(", ")}>` : name;
  if (!ts.isTypeAliasDeclaration(declaration)) return `interface ${head}`;
  const body = declaration.type.getText().replaceAll(/\s+/g, " ").replace(/^\| /, "");
  const isKnown = (word: string): boolean =>
    publicNames.has(word) || names.includes(word) || BUILT_IN.test(word);
  const isPlain =
    body.length < 120 && !/extends|~/.test(body) && (body.match(/\b[A-Z]\w*/g) ?? []).every(isKnown);
  return isPlain ? `type ${head} = ${body}` : `type ${head}`;
}

class Reader {
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly entry: string,
    private readonly publicNames: Set<string>,
  ) {}

  private describe(symbol: ts.Symbol, kind: Member["kind"], name: string): Member {
    const tags = (wanted: string): string[] =>
      symbol
        .getJsDocTags(this.checker)
        .filter((tag) => tag.name === wanted)
        .map((tag) => ts.displayPartsToString(tag.text).trim());
    const file = path.relative(root, symbol.declarations?.[0].getSourceFile().fileName ?? root);
    return {
      entry: this.entry,
      file: file.replaceAll(path.sep, "/"),
      kind,
      name,
      usage: [],
      description: ts
        .displayPartsToString(symbol.getDocumentationComment(this.checker))
        .replace(REFUSAL, "")
        .trim(),
      throws: tags("throws"),
      examples: [...new Set(tags("example"))],
      fields: [],
      members: [],
    };
  }

  private calls(prefix: string, overloads: readonly ts.Signature[]): Pick<Member, "usage" | "fields"> {
    const signatures = overloads.filter(
      (signature) => !REFUSAL.test(ts.displayPartsToString(signature.getDocumentationComment(this.checker))),
    );
    const usage = parameterLists(signatures).map((list) => `${prefix}(${list})`);
    return { usage: [...new Set(usage)], fields: optionsOf(this.checker, signatures) };
  }

  /** What `type` declares itself, or inherits from something that has no page of its own. */
  membersOf(type: ts.Type, owner: string, receiver: string): Member[] {
    const isOwn = (symbol: ts.Symbol): boolean => {
      const holder = symbol.declarations?.[0].parent;
      const name = holder && ts.isClassDeclaration(holder) ? holder.name?.text : undefined;
      return name === undefined || name === owner || !this.publicNames.has(name);
    };
    return type
      .getProperties()
      .filter((symbol) => isPublic(symbol) && isOwn(symbol))
      .map((symbol) => {
        const written = this.checker.symbolToString(symbol);
        const access = written.startsWith("[") ? written : `.${written}`;
        const signatures = this.checker.getTypeOfSymbol(symbol).getCallSignatures();
        const member = this.describe(symbol, signatures.length > 0 ? "method" : "property", owner + access);
        return signatures.length > 0
          ? { ...member, ...this.calls(receiver + access, signatures) }
          : { ...member, usage: [receiver + access] };
      });
  }

  read(name: string, symbol: ts.Symbol): Member {
    const { checker } = this;
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    if (!(symbol.flags & ts.SymbolFlags.Value)) {
      const usage = symbol.declarations?.map((node) => typeUsage(node, name, this.publicNames)) ?? [];
      const hasFields = symbol.flags & ts.SymbolFlags.Interface && name !== "Tensor";
      const fields = hasFields ? fieldsOf(checker, declared) : [];
      return { ...this.describe(symbol, "type", name), usage: usage.slice(0, 1), fields };
    }
    const type = checker.getTypeOfSymbol(symbol);
    if (symbol.flags & ts.SymbolFlags.Class || type.getConstructSignatures().length > 0) {
      const constructors = type
        .getConstructSignatures()
        .filter(({ declaration }) => declaration && isOurs(declaration) && !isClosed(declaration));
      const instance = name.replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
      const members = [...this.membersOf(type, name, name), ...this.membersOf(declared, name, instance)];
      // An error's `name` is the name of its class.
      const shown = members.filter((member) => !member.name.endsWith("Error.name"));
      return {
        ...this.describe(symbol, "class", name),
        ...this.calls(`new ${name}`, constructors),
        members: shown,
      };
    }
    const signatures = type.getCallSignatures();
    if (signatures.length === 0) {
      // An object of an interface's type is a namespace of functions, such as `init`.
      const members = type.isClassOrInterface() ? this.membersOf(type, name, name) : [];
      return { ...this.describe(symbol, "constant", name), members };
    }
    return { ...this.describe(symbol, "function", name), ...this.calls(name, signatures) };
  }
}

function isClosed(constructor: ts.Declaration): boolean {
  return Boolean(ts.getCombinedModifierFlags(constructor) & ts.ModifierFlags.NonPublicAccessibilityModifier);
}

/** Every export of every entry, and every member of `Tensor`. */
export function readApi(): Member[] {
  const program = ts.createProgram([...ENTRIES.values()], { ...projectOptions(), types: [] });
  const checker = program.getTypeChecker();
  const exported = [...ENTRIES].flatMap(([entry, file]) => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    return (module ? checker.getExportsOfModule(module) : []).map((symbol) => ({
      entry,
      name: symbol.name,
      symbol: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    }));
  });
  const publicNames = new Set(exported.map(({ name }) => name));
  return exported.flatMap(({ entry, name, symbol }) => {
    const reader = new Reader(checker, entry, publicNames);
    const methods =
      name === "Tensor" ? reader.membersOf(checker.getDeclaredTypeOfSymbol(symbol), name, "x") : [];
    return [reader.read(name, symbol), ...methods];
  });
}

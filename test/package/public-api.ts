// Prints what each entry declares, without comments and in an order that does not depend on the bundler.
import ts from "typescript";
import { type Consumer, entries } from "../support/consumer.js";

/** Protected members mention the runtime's own class, which users can neither name nor make. */
const INTERNAL = "RawTensor";

function print(declaration: ts.Node) {
  return declaration
    .getText()
    .replaceAll(/^ *\/\*\*[^]*?\*\/\n/gm, "")
    .replaceAll(/\$\d+\b/g, "") // the bundler's suffix for a name that two modules use
    .replaceAll(/^ *(#private|private (?!constructor).*);\n/gm, "");
}

const byName = (left: ts.Symbol, right: ts.Symbol) => left.name.localeCompare(right.name, "en");

/**
 * For each entry, the names of its values and the text of its declarations. The text includes the interfaces
 * and classes that they mention, such as the families of `Tensor`'s methods, under the first entry to do so.
 * Unexported aliases are the shape rules, whose behaviour the type tests hold.
 */
export function readPublicApi(user: Consumer) {
  user.write("api.ts", entries.map((entry) => `import {} from "${entry}";`).join("\n"));
  const program = ts.createProgram([user.path("api.ts")], {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const resolve = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const printed = new Set<ts.Symbol>();

  function addMentioned(node: ts.Node, found: Set<ts.Symbol>) {
    const symbol =
      ts.isIdentifier(node) && node.text !== INTERNAL ? checker.getSymbolAtLocation(node) : undefined;
    const target = symbol && resolve(symbol);
    if (target && !printed.has(target)) {
      const isBase = ts.isExpressionWithTypeArguments(node.parent);
      if (isBase || target.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class)) found.add(target);
    }
    node.forEachChild((child) => addMentioned(child, found));
  }

  const imports = program.getSourceFile(user.path("api.ts"))!.statements.filter(ts.isImportDeclaration);
  return imports.map(({ moduleSpecifier }, index) => {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier)!).sort(byName);
    const found = new Set(exported.map(resolve).filter((symbol) => !printed.has(symbol)));
    for (const symbol of found) {
      printed.add(symbol);
      for (const declaration of symbol.declarations ?? []) addMentioned(declaration, found);
    }
    const names = exported.map(({ name }) => `export ${name}`).join("\n");
    const declarations = [...found]
      .flatMap((symbol) => symbol.declarations?.map(print).join("\n") ?? [])
      .sort();
    return {
      entry: entries[index],
      values: exported
        .filter((symbol) => resolve(symbol).flags & ts.SymbolFlags.Value)
        .map(({ name }) => name),
      text: `${[names, ...declarations].join("\n\n")}\n`,
    };
  });
}

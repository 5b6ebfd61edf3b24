// Finds the options of a signature, behind the types that check them.
import ts from "typescript";

/** An option, or a field of an interface. */
export interface Field {
  name: string;
  /** Empty where the declared type would mean nothing to a reader. */
  type: string;
  description: string;
}

const LONGEST_TYPE = 70;

export const isOurs = (node: ts.Node): boolean => !node.getSourceFile().fileName.includes("/node_modules/");

/** The type as declared, with a type parameter replaced by its bound. */
function showType(checker: ts.TypeChecker, symbol: ts.Symbol): string {
  const declaration = symbol.valueDeclaration ?? symbol.declarations?.[0];
  if (!declaration || !ts.isPropertySignature(declaration) || !declaration.type) return "";
  const parts = ts.isUnionTypeNode(declaration.type) ? declaration.type.types : [declaration.type];
  const shown = parts.map((part) => {
    const parameter = checker
      .getTypeFromTypeNode(part)
      .symbol?.declarations?.find(ts.isTypeParameterDeclaration);
    return parameter ? (parameter.constraint?.getText() ?? "") : part.getText();
  });
  if (shown.includes("")) return "";
  const text = shown.join(" | ").replaceAll(/\s+/g, " ").replaceAll(" | undefined", "");
  return text.length > LONGEST_TYPE ? "" : text.replaceAll("TensorLike", "Tensor");
}

export function fieldsOf(checker: ts.TypeChecker, type: ts.Type): Field[] {
  return type
    .getProperties()
    .filter(({ name, declarations }) => declarations?.every(isOurs) && !/^~|^__@/.test(name))
    .map((symbol) => ({
      name: symbol.name,
      type: showType(checker, symbol),
      description: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
    }));
}

/** The object types that an argument may have. A check, such as `Checked<Rule, Options>`, is a conditional type. */
function objectTypes(checker: ts.TypeChecker, type: ts.Type | undefined, seen: Set<ts.Type>): ts.Type[] {
  if (!type || seen.has(type)) return [];
  seen.add(type);
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => objectTypes(checker, part, seen));
  if (type.flags & ts.TypeFlags.Object) return [type];
  const inner =
    type.flags & ts.TypeFlags.Conditional ? checker.getBaseConstraintOfType(type) : type.getConstraint();
  return objectTypes(checker, inner, seen);
}

export function optionsOf(checker: ts.TypeChecker, signatures: readonly ts.Signature[]): Field[] {
  const fields = signatures
    .flatMap(({ parameters }) => parameters)
    .flatMap((parameter) =>
      objectTypes(checker, checker.getTypeOfSymbol(parameter), new Set()).filter(
        ({ symbol, aliasSymbol }) =>
          parameter.name === "options" || /(Options|Columns)$/.test((aliasSymbol ?? symbol)?.name),
      ),
    )
    .flatMap((type) => fieldsOf(checker, type));
  return fields.filter(({ name }, index) => fields.findIndex((field) => field.name === name) === index);
}

// Rewords what the compiler says, for the page.
import type { QuickInfo } from "typescript";

/** A shape rule speaks through the type that an argument should have: a string, or a template if a size is generic. */
const RULE_MESSAGE =
  /(?:(?:Argument|parameter|'this') of|assignable to) type '`?"([\w.]+: .*?)"`?(?: \| undefined)?'/;

/** The message of the shape rule behind an error, if there is one, with `T` for `${T}`. */
export function ruleMessageIn(error: string): string | undefined {
  return RULE_MESSAGE.exec(error)?.[1]
    .replaceAll(/\$\{(.*?)\}/g, "$1")
    .replaceAll(/\\(["`\\])/g, "$1");
}

/** Monaco prints a tag and its text on one line, where the fence of an example is not read as one. */
export function withExamplesAsText<Info extends Pick<QuickInfo, "documentation" | "tags">>(info: Info): Info {
  const { documentation = [], tags = [] } = info;
  const examples = tags
    .filter(({ name }) => name === "example")
    .flatMap(({ text = [] }) => [{ kind: "lineBreak", text: "\n\n" }, ...text]);
  return {
    ...info,
    documentation: [...documentation, ...examples],
    tags: tags.filter(({ name }) => name !== "example"),
  };
}

// Lays out the reference: for each member its use, description and example, and only then its options.
import { type Page, paginate } from "./families.js";
import type { Member } from "./members.js";
import type { Field } from "./options.js";

const NOTICE = "<!-- Written by `npm run docs`. Edit the JSDoc in the source, not this file. -->";

const SECTIONS: Record<string, (member: Member) => boolean> = {
  Classes: ({ kind }) => kind === "class",
  Functions: ({ kind }) => kind === "function",
  Properties: ({ kind }) => kind === "property",
  Methods: ({ kind }) => kind === "method",
  Constants: ({ kind }) => kind === "constant",
  Types: ({ kind }) => kind === "type",
};

const code = (text: string): string => (text ? `\`${text}\`` : "");
const paragraphs = (parts: readonly string[]): string => parts.filter(Boolean).join("\n\n");

function table(head: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll(/\s*\n\s*/g, " ")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

function fieldTable(heading: string, fields: readonly Field[]): string {
  const rows = fields.map(({ name, type, description }) => [code(name), code(type), description]);
  return rows.length > 0 ? table([heading, "Type", "Meaning"], rows) : "";
}

/** Options are explained once on a page. `explained` holds the first member to have each table. */
function renderFields({ kind, name, fields }: Member, explained: Map<string, string>): string {
  const first = explained.get(fieldTable("", fields));
  if (first && kind !== "type") {
    return `Options: ${fields.map((field) => code(field.name)).join(", ")}, as for ${code(first)}.`;
  }
  if (fields.length > 0 && !first) explained.set(fieldTable("", fields), name);
  return fieldTable(kind === "type" ? "Field" : "Option", fields);
}

/** A class's properties go in a table. Each of its methods gets a heading. */
function renderMember(member: Member, level: number, explained: Map<string, string>): string {
  const isBrief = ({ kind, examples }: Member): boolean => kind === "property" && examples.length === 0;
  const properties = member.members
    .filter(isBrief)
    .map(({ usage, description }) => [code(usage[0]), description]);
  return paragraphs([
    `${"#".repeat(level)} ${code(member.name)}`,
    member.usage.map(code).join(" · "),
    member.description,
    ...member.examples.map((example) => example.replaceAll("//@", "// @")),
    renderFields(member, explained),
    ...member.throws.map((text) => `**Throws:** ${text}`),
    properties.length > 0 ? table(["Property", "Meaning"], properties) : "",
    ...member.members
      .filter((inner) => !isBrief(inner))
      .map((inner) => renderMember(inner, level + 1, explained)),
  ]);
}

/** A member of `Tensor` is listed as `.name`, to tell it from the function of that name. */
function links(members: readonly Member[], file: string): string {
  const anchors = members.map(({ name }) => name.toLowerCase().replaceAll(/\W/g, ""));
  return members
    .map(({ name }, index) => {
      // Headings that differ only in case or punctuation are numbered.
      const earlier = anchors.slice(0, index).filter((anchor) => anchor === anchors[index]).length;
      const anchor = earlier > 0 ? `${anchors[index]}-${earlier}` : anchors[index];
      return `[${code(name.replace(/^Tensor(?=[.[])/, ""))}](${file}#${anchor})`;
    })
    .join(", ");
}

/** `Tensor` opens its page, ahead of its members. */
function sectionsOf({ members }: Page): [string, Member[]][] {
  const rest = members.filter(({ name }) => name !== "Tensor");
  const sections: [string, Member[]][] = [
    ["The type", members.filter(({ name }) => name === "Tensor")],
    ...Object.entries(SECTIONS).map(([title, belongs]): [string, Member[]] => [title, rest.filter(belongs)]),
  ];
  return sections.filter(([, held]) => held.length > 0);
}

const inOrder = (page: Page): Member[] => sectionsOf(page).flatMap(([, members]) => members);

function renderPage(page: Page): string {
  const explained = new Map<string, string>();
  return paragraphs([
    NOTICE,
    `# ${page.title}`,
    `Import from ${code(page.entry)}. Back to the [index](README.md).`,
    links(inOrder(page), ""),
    ...sectionsOf(page).flatMap(([title, members]) => [
      `## ${title}`,
      ...members.map((member) => renderMember(member, 3, explained)),
    ]),
  ]);
}

function renderIndex(pages: readonly Page[]): string {
  return paragraphs([
    NOTICE,
    "# API reference",
    "A name that starts with a dot is a member of `Tensor`, and `x` stands for any tensor. A parameter marked `?` may be\n" +
      "left out. Examples omit their imports. The tests compile and run them, and check the types and values in their comments.",
    table(
      ["Page", "Names"],
      pages.map((page) => [`[${page.title}](${page.file})`, links(inOrder(page), page.file)]),
    ),
  ]);
}

/** The text of each file in docs/api, by name. */
export function renderReference(members: readonly Member[]): Map<string, string> {
  const pages = paginate(members);
  return new Map([
    ["README.md", `${renderIndex(pages)}\n`],
    ...pages.map((page): [string, string] => [page.file, `${renderPage(page)}\n`]),
  ]);
}

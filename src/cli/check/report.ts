// A survey as text, as JSON, or as GitHub's annotations.
import { quote } from "../../core/quote.js";
import { counted } from "../print.js";
import type { Place, Survey } from "./survey.js";

const JSON_VERSION = 1;

/** The percentage of expressions that are fully checked, of those that could be. It rounds down, so 100 means all. */
export function shareOf({ expressions: { checked, unchecked } }: Survey): number {
  return unchecked === 0 ? 100 : Math.floor((1000 * checked) / (checked + unchecked)) / 10;
}

function summarise(survey: Survey): string {
  const { checked, unchecked, accepted, unknownByNature } = survey.expressions;
  const apart = [
    unknownByNature > 0 && `${unknownByNature} unknown by nature`,
    accepted > 0 && `${accepted} accepted`,
  ].filter(Boolean);
  const stops = survey.places.unchecked.length;
  return [
    `${shareOf(survey)}% of tensor expressions are fully checked (${checked} of ${checked + unchecked}).`,
    stops > 0 && `Checking stops in ${counted(stops, "place")}.`,
    apart.length > 0 && `Counted apart: ${apart.join(" and ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function asLine({ file, line, column, kind, cause, mend }: Place): string {
  return `${/\p{C}|^\s*::/u.test(file) ? quote(file) : file}:${line}:${column}: ${cause}. ${mend}. [${kind}]`;
}

function asAnnotation({ file, line, column, kind, cause, mend }: Place): string {
  const [name, message] = [
    file.replace(/[%\r\n:,]/g, encodeURIComponent),
    `${cause}. ${mend}.`.replaceAll("%", "%25"),
  ];
  return `::warning file=${name},line=${line},col=${column},title=shapewise ${kind}::${message}`;
}

export type Format = "text" | "json" | "github";

/** With `showsAll`, the places that are counted apart are listed too. JSON always has them. */
export function printSurvey(survey: Survey, format: Format, showsAll: boolean): string {
  const { places, expressions } = survey;
  if (format === "json") {
    const { unchecked, ...apart } = places;
    const report = {
      version: JSON_VERSION,
      percent: shareOf(survey),
      expressions,
      findings: unchecked,
      ...apart,
    };
    return `${JSON.stringify(report, null, 2)}\n`;
  }
  const listed = showsAll ? Object.values(places).flat() : places.unchecked;
  return [...listed.map(format === "github" ? asAnnotation : asLine), summarise(survey), ""].join("\n");
}

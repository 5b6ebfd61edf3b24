import { findConfig, loadCompiler, programsOf } from "./project.js";
import { type Format, printSurvey, shareOf } from "./report.js";
import { survey } from "./survey.js";

export interface CheckRequest {
  readonly project: string | undefined;
  /** The least share of checked expressions that passes, in percent. */
  readonly least: number | undefined;
  readonly format: Format;
  readonly showsAll: boolean;
}

/** The report, and what is wrong if the share is too low. It throws if the project cannot be read. */
export function checkProject({ project, least, format, showsAll }: CheckRequest): {
  report: string;
  shortfall?: string;
} {
  const config = findConfig(project);
  const ts = loadCompiler(config);
  const found = survey(ts, programsOf(ts, config));
  if (least !== undefined && Object.values(found.expressions).every((count) => count === 0))
    throw new Error(
      "the project has no tensor expressions, so --min would always pass. Does its tsconfig.json include them?",
    );
  const report = printSurvey(found, format, showsAll);
  const { checked, unchecked } = found.expressions;
  if (least === undefined || 100 * checked >= least * (checked + unchecked)) return { report };
  return { report, shortfall: `${shareOf(found)}% is below --min ${least}` };
}

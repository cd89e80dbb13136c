import { markdownTable } from "@org/mcp-shared/text";
import { linesOf, titleOf } from "../market/wording.ts";
import type { Filing } from "./records.ts";
import { FIGURES, type StatementPeriod, type Statements } from "./statements.ts";

/** A table with a column for each period, as statements are printed. */
export function statementsText(statements: Statements): string {
  const { period, currency, source, notes, periods } = statements;
  const rows = FIGURES.filter((figure) => periods.some((one) => one[figure] !== undefined)).map(
    (figure) => [
      figure,
      ...periods.map((one) => `${one[figure] ?? ""}${one.derived.includes(figure) ? "*" : ""}`),
    ],
  );
  return linesOf(
    `${titleOf(statements)}: ${period} statements, in whole units, currency ${currency}. An empty cell is unknown, not zero. Growth is on a year before. Source: ${source}.`,
    ...notes,
    markdownTable(["period end", ...periods.map(({ end }) => end)], rows),
    periods.some(({ derived }) => derived.length > 0) &&
      "* Derived from filed figures, as a fourth quarter is from the year less nine months. A derived epsDiluted is approximate.",
    ...periods.map(filingLine),
  );
}

function filingLine({ start, end, filing, restatedIn }: StatementPeriod): string | undefined {
  const cite = ({ form, filed, url }: Filing): string => `${form} of ${filed}, ${url}`;
  const restated = restatedIn ? ` and restated in the ${cite(restatedIn)}` : "";
  return filing && `${start} to ${end}: ${cite(filing)}${restated}`;
}

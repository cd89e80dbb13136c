import { sliceText } from "@org/mcp-shared/text";
import { countRows } from "../sql/show.ts";
import { type Effect, MAX_UNCONFIRMED_ROWS, rowsOf } from "./effects.ts";

const STATEMENTS_SHOWN = 20;
const SQL_SHOWN = 200;

export function abridge(sql: string): string {
  const start = sliceText(sql, SQL_SHOWN);
  return start.replace(/\s+/g, " ") + (start.length < sql.length ? "…" : "");
}

/** What the user has to agree to, or nothing if the script is not drastic. */
export function previewOf(effects: readonly Effect[]): string | undefined {
  const destructive = effects.filter((effect) => isDrastic(effect) || rowsAtRisk(effect) > 0);
  const total = destructive.reduce((sum, effect) => sum + rowsAtRisk(effect), 0);
  if (total <= MAX_UNCONFIRMED_ROWS && !destructive.some(isDrastic)) return undefined;

  // The drastic statements come first, so that a long script cannot push them out of sight.
  const shown = destructive
    .toSorted(
      (a, b) => Number(isDrastic(b)) - Number(isDrastic(a)) || rowsAtRisk(b) - rowsAtRisk(a),
    )
    .slice(0, STATEMENTS_SHOWN);
  const hidden = destructive.length - shown.length;
  return [
    ...shown.map((effect) => `- ${abridge(effect.step.sql)}: ${describe(effect)}`),
    ...(hidden > 0 ? [`- and ${hidden} more statements that drop, update or delete`] : []),
    ...(destructive.length > 1 ? [`That is ${countRows(total)} in all.`] : []),
    ...(effects.some(({ step }) => step.permanence !== "reversible")
      ? ["The database cannot roll this back if a part of it fails."]
      : []),
  ].join("\n");
}

/** The rows that an insert adds are not among them. */
function rowsAtRisk(effect: Effect): number {
  return effect.step.intent.kind === "insert" ? (effect.indirectChanges ?? 0) : rowsOf(effect);
}

function isDrastic({ step: { intent }, changes, isEveryRow = false, ...effect }: Effect): boolean {
  if (intent.kind === "drop" || effect.lostTables?.length || effect.mayCascade) return true;
  return intent.kind === "change" && (intent.mayDrop || isEveryRow || changes === undefined);
}

function describe({ step, changes, indirectChanges, isEveryRow, ...effect }: Effect): string {
  if (step.intent.kind === "drop") {
    return changes === undefined
      ? "removes what it names"
      : `${step.intent.rewrites ? "rewrites a column" : "destroys data"} in ${countRows(changes)}`;
  }
  if (changes === undefined) return "changes rows that cannot be counted beforehand";
  return [
    `changes ${countRows(changes)}`,
    isEveryRow && "which is every row of the table",
    indirectChanges && `and ${countRows(indirectChanges)} through triggers, cascades or functions`,
    step.intent.kind === "change" && step.intent.mayDrop && "and its code may drop or empty tables",
    effect.lostTables?.length && `and drops or empties ${abridge(effect.lostTables.join(", "))}`,
    effect.mayCascade && "and may cascade to rows that cannot be counted",
  ]
    .filter(Boolean)
    .join(", ");
}

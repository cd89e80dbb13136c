import { sliceText } from "@org/mcp-shared/text";
import { type Effect, totalChanges } from "../engine/effects.ts";
import { formatRowCount } from "../sql/cells.ts";
import { MAX_UNCONFIRMED_ROWS } from "./measure.ts";

const MAX_STATEMENTS_SHOWN = 20;
const MAX_SQL_LENGTH = 200;

export function shortenSql(sql: string): string {
  const start = sliceText(sql, MAX_SQL_LENGTH);
  return start.replace(/\s+/g, " ") + (start.length < sql.length ? "…" : "");
}

/** Writes the text that the user must confirm. Returns nothing if no confirmation is needed. */
export function buildPreview(effects: readonly Effect[]): string | undefined {
  const destructive = effects.filter(
    (effect) => needsConfirmation(effect) || rowsAtRisk(effect) > 0,
  );
  const total = destructive.reduce((sum, effect) => sum + rowsAtRisk(effect), 0);
  if (total <= MAX_UNCONFIRMED_ROWS && !destructive.some(needsConfirmation)) return undefined;

  // The most destructive statements come first, so that a long script cannot hide them.
  const shown = destructive
    .toSorted(
      (a, b) =>
        Number(needsConfirmation(b)) - Number(needsConfirmation(a)) ||
        rowsAtRisk(b) - rowsAtRisk(a),
    )
    .slice(0, MAX_STATEMENTS_SHOWN);
  const hidden = destructive.length - shown.length;
  return [
    ...shown.map((effect) => `- ${shortenSql(effect.step.sql)}: ${describeEffect(effect)}`),
    ...(hidden > 0 ? [`- and ${hidden} more statements that drop, update or delete`] : []),
    ...(destructive.length > 1 ? [`That is ${formatRowCount(total)} in all.`] : []),
    ...(effects.some(({ step }) => step.reversibility !== "reversible")
      ? ["The database cannot roll this back if a part of it fails."]
      : []),
  ].join("\n");
}

/** Counts the existing rows that a statement changes. Inserted rows do not count. */
function rowsAtRisk(effect: Effect): number {
  return effect.step.intent.kind === "insert"
    ? (effect.indirectChanges ?? 0)
    : totalChanges(effect);
}

/** Whether a statement needs confirmation however few rows it changes. */
function needsConfirmation({
  step: { intent },
  changes,
  isEveryRow = false,
  ...effect
}: Effect): boolean {
  if (intent.kind === "drop" || effect.droppedTables?.length || effect.mayCascade) return true;
  return intent.kind === "change" && (intent.mayDrop || isEveryRow || changes === undefined);
}

function describeEffect({ step, changes, indirectChanges, isEveryRow, ...effect }: Effect): string {
  if (step.intent.kind === "drop") {
    return changes === undefined
      ? "removes what it names"
      : `${step.intent.rewrites ? "rewrites a column" : "destroys data"} in ${formatRowCount(changes)}`;
  }
  if (changes === undefined) return "changes rows that cannot be counted beforehand";
  return [
    `changes ${formatRowCount(changes)}`,
    isEveryRow && "which is every row of the table",
    indirectChanges &&
      `and ${formatRowCount(indirectChanges)} through triggers, cascades or functions`,
    step.intent.kind === "change" && step.intent.mayDrop && "and its code may drop or empty tables",
    effect.droppedTables?.length &&
      `and drops or empties ${shortenSql(effect.droppedTables.join(", "))}`,
    effect.mayCascade && "and may cascade to rows that cannot be counted",
  ]
    .filter(Boolean)
    .join(", ");
}

import { sliceText } from "@org/mcp-shared/text";
import { formatRowCount } from "../sql/cells.ts";
import { type Effect, MAX_UNCONFIRMED_ROWS } from "./effect.ts";

const MAX_ITEMS_SHOWN = 20;
const MAX_SQL_LENGTH = 200;

export function shortenSql(sql: string): string {
  const start = sliceText(sql, MAX_SQL_LENGTH);
  return start.replace(/\s+/g, " ") + (start.length < sql.length ? "…" : "");
}

/**
 * Writes the text that the user must confirm. Returns nothing if no confirmation is needed.
 * `scriptConcerns` are the losses that belong to no single statement.
 */
export function buildPreview(
  effects: readonly Effect[],
  scriptConcerns: readonly string[],
): string | undefined {
  const destructive = effects.filter(
    (effect) => needsConfirmation(effect) || effect.rowsAtRisk > 0,
  );
  const total = destructive.reduce((sum, { rowsAtRisk }) => sum + rowsAtRisk, 0);
  const isSmall = total <= MAX_UNCONFIRMED_ROWS;
  if (isSmall && scriptConcerns.length === 0 && !destructive.some(needsConfirmation)) {
    return undefined;
  }

  // The most destructive statements come first, so that a long script cannot hide them.
  const statements = destructive
    .toSorted(
      (a, b) =>
        Number(needsConfirmation(b)) - Number(needsConfirmation(a)) || b.rowsAtRisk - a.rowsAtRisk,
    )
    .map((effect) => `${shortenSql(effect.step.sql)}: ${describeEffect(effect)}`);
  return [
    ...toList(statements, "statements that drop, update or delete"),
    ...(destructive.length > 1 ? [`That is ${formatRowCount(total)} in all.`] : []),
    ...toList(
      scriptConcerns.map((concern) => `The script ${shortenSql(concern)}`),
      "changes to the schema",
    ),
    ...(effects.some(({ step }) => step.reversibility !== "reversible")
      ? ["The database cannot roll this back if a part of it fails."]
      : []),
  ].join("\n");
}

function toList(items: readonly string[], kind: string): string[] {
  const lines = items.slice(0, MAX_ITEMS_SHOWN).map((item) => `- ${item}`);
  const hidden = items.length - lines.length;
  return hidden > 0 ? [...lines, `- and ${hidden} more ${kind}`] : lines;
}

/** Whether a statement needs confirmation however few rows it changes. */
function needsConfirmation({ step, concerns, isEveryRow = false }: Effect): boolean {
  return step.intent.kind === "drop" || isEveryRow || concerns.length > 0 || Boolean(step.concern);
}

function describeEffect(effect: Effect): string {
  const { step, indirectChanges, isEveryRow, concerns } = effect;
  const indirect = `${formatRowCount(indirectChanges)} through triggers, cascades or functions`;
  const direct = describeDirectChange(effect);
  return [
    isEveryRow ? `${direct}, which is every row of the table` : direct,
    indirectChanges && (direct ? indirect : `changes ${indirect}`),
    step.concern,
    ...concerns,
  ]
    .filter(Boolean)
    .join(", and ");
}

function describeDirectChange({ step: { intent }, changes, rowsAtRisk }: Effect): string {
  if (intent.kind === "other") return "";
  if (changes === undefined) {
    if (intent.kind === "drop") return "removes what it names";
    return rowsAtRisk > 0 ? `matches ${formatRowCount(rowsAtRisk)} before the script runs` : "";
  }
  if (intent.kind !== "drop") return `changes ${formatRowCount(changes)}`;
  return `${intent.rewrites ? "rewrites a column" : "destroys data"} in ${formatRowCount(changes)}`;
}

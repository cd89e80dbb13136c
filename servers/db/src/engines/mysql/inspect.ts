// Decides which steps can be tried out, and which of the others are harmless. MySQL commits at each
// DDL statement, so from there on a script can be judged only by the code that it can reach.
import type { Select } from "../../engine/dialect.ts";
import type { Inspection, Step } from "../../engine/effects.ts";
import { outline } from "../../sql/forms.ts";
import { ALL_EVENTS } from "./action.ts";
import { type Cascade, findChildTables, loadCascades } from "./cascades.ts";
import { DEFINES_CODE } from "./forms.ts";
import { createMeter } from "./meter.ts";
import { type Reach, SchemaGraph } from "./reach.ts";

const CHANGES_SCHEMA = /^(ALTER|CHECK|CREATE|DROP|OPTIMIZE|RENAME|TRUNCATE|ANALYZE TABLES?)\b/;
const GIVES_NEW_NAME = /^(RENAME|ALTER .* RENAME (?!COLUMN|INDEX|KEY)|CREATE .*\bVIEW )/;

export async function inspectScript(script: Step[], select: Select): Promise<Inspection> {
  const graph = await SchemaGraph.load(select);
  const reaches = script.map((step) => (runsCode(step) ? graph.follow(step.tokens) : undefined));
  const mayCascade = reaches.some((reach) => reach?.deletesFrom.size || reach?.updates.size);
  const cascades = mayCascade ? await loadCascades(select) : [];

  let isTried = true;
  // The graph does not know the code and the names that the script itself creates.
  let hasNewRisk = false;
  const steps = script.map((step, index): Step => {
    const reach = reaches[index];
    const reversibility = reach?.hasNoRollback ? "irreversible" : step.reversibility;
    isTried &&= reversibility === "reversible";
    if (!reach) {
      hasNewRisk ||= createsRisk(step, graph);
      return step;
    }
    const concern = isTried ? undefined : findConcern(step, reach, cascades, hasNewRisk);
    return { ...step, reversibility, concern: step.concern ?? concern };
  });
  return {
    steps,
    startMeter: (transaction) => createMeter(transaction, { graph, cascades, reaches }),
  };
}

/** Of the statements that change the schema, only `CREATE TABLE … SELECT` can call a function. */
function runsCode({ tokens }: Step): boolean {
  const text = outline(tokens);
  if (!CHANGES_SCHEMA.test(text)) return true;
  const fillsTable = tokens.some(({ word }) => /^(SELECT|VALUES?)$/.test(word));
  return fillsTable && /^CREATE( OR REPLACE)?( TEMPORARY)? TABLE /.test(text);
}

/** Whether a step stores code, or makes a new name, through which later steps could change rows. */
function createsRisk({ tokens }: Step, graph: SchemaGraph): boolean {
  const text = outline(tokens);
  const givesNewName = GIVES_NEW_NAME.test(text);
  if (!givesNewName && !DEFINES_CODE.test(text)) return false;
  const reach = graph.follow(tokens, givesNewName ? ALL_EVENTS : []);
  return (
    reach.changesDirectly || reach.changesIndirectly || reach.changesSystem || reach.runsHiddenCode
  );
}

/** Says what a step that is not tried out might change beyond the rows that it names. */
function findConcern(
  step: Step,
  reach: Reach,
  cascades: readonly Cascade[],
  hasNewRisk: boolean,
): string | undefined {
  if (reach.changesSystem) return "can set a sequence or change the server's own tables";
  const isUnannounced = reach.changesDirectly && step.intent.kind !== "change";
  if (hasNewRisk || isUnannounced || reach.changesIndirectly || reach.runsHiddenCode) {
    return "can run triggers or functions whose changes cannot be counted beforehand";
  }
  const mayCascade = findChildTables(reach, cascades).length > 0;
  return mayCascade ? "may cascade to rows that cannot be counted beforehand" : undefined;
}

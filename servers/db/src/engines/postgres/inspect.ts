// Finds the steps that can reach code whose effects a rollback would not undo, or the meter would
// not see. Objects are matched by name alone, which can find too many steps but not too few.
import type { Select } from "../../engine/dialect.ts";
import type { Inspection, Step } from "../../engine/effects.ts";
import { outline, topLevelTokens } from "../../sql/forms.ts";
import { HARMLESS_SETTING } from "./forms.ts";
import { startMeter } from "./meter.ts";
import { FORBIDDEN_FUNCTIONS } from "./rules.ts";
import {
  BUILT_IN_CALLS,
  DEPENDENCIES,
  INDEX_FUNCTIONS,
  ROUTINES_AND_FOREIGN_TABLES,
} from "./stored-code.ts";

const COPIES_FILE = /\bCOPY\b[^;]{1,2000}\b(TO|FROM)\s+(PROGRAM\b|['%])/i;
const READABLE_LANGUAGE = /^['"]?(SQL|PLPGSQL)['"]?$/;
const CHANGES_SETTING = new RegExp(
  String.raw`\btrack_counts\b|\bUPDATE\s[\w\s".]{0,40}\bpg_settings\b|\bset_config\b(?!"?\s*\(\s*'${HARMLESS_SETTING}'(::text)?\s*,)`,
  "i",
);
const DEFINES_ROUTINE = /^CREATE( OR REPLACE)? (FUNCTION|PROCEDURE) /;

const NO_ROLLBACK =
  "can reach a sequence, foreign table or function that a rollback would not restore";
const NOT_COUNTED = "can run dynamic SQL or change a setting, so its count may be incomplete";

/** An object's name, and its code if that can be read. */
interface Definition {
  name: string;
  code: string | undefined;
}

/** The names of the objects that lead to code which a trial run cannot undo, or cannot count. */
interface Hazards {
  irreversible: Set<string>;
  uncounted: Set<string>;
}

export async function inspectScript(script: Step[], select: Select): Promise<Inspection> {
  const read = async (sql: string): Promise<Definition[]> =>
    (await select({ sql, params: [] })).rows.map(([name, code]) => ({
      name: keyOf(String(name)),
      code: code === null ? undefined : String(code),
    }));
  const routines = await read(ROUTINES_AND_FOREIGN_TABLES);
  const { irreversible, uncounted } = findHazards(routines);
  const hasHazards =
    irreversible.size + uncounted.size > 0 || (await read(BUILT_IN_CALLS)).length > 0;
  const hazards = findHazards(hasHazards ? [...routines, ...(await read(DEPENDENCIES))] : []);
  const steps = script.map((step) => review(step, hazards));

  const [first] = steps;
  if (first?.reversibility === "outside-transaction" && !first.concern) {
    const words = wordsOf(withoutStrings(first));
    const runsUserCode = /^(VACUUM|REINDEX)$/.test(first.tokens[0]?.word ?? "")
      ? (await read(INDEX_FUNCTIONS)).length > 0
      : routines.some(({ name }) => words.has(name));
    if (runsUserCode) {
      first.concern = "can run a function of an index, whose changes cannot be counted";
    }
  }
  const isWhole = steps.every(({ reversibility }) => reversibility === "reversible");
  return { steps, startMeter: (transaction) => startMeter(transaction, isWhole) };
}

function findHazards(definitions: readonly Definition[]): Hazards {
  const findDependents = (isHazard: (code: string | undefined) => boolean): Set<string> => {
    const names = new Set(definitions.filter(({ code }) => isHazard(code)).map(({ name }) => name));
    if (names.size === 0) return names;
    const users = definitions.map(({ name, code = "" }) => ({ name, words: wordsOf(code) }));
    // A loop over a set also visits the entries that are added during the loop.
    for (const name of names) {
      for (const user of users) if (user.words.has(name)) names.add(user.name);
    }
    return names;
  };
  return {
    irreversible: findDependents((code) => code === undefined || escapesRollback(code)),
    uncounted: findDependents((code = "") => escapesMeter(code)),
  };
}

/** Returns the step with what follows from the hazards that it names, or that it brings itself. */
function review(step: Step, { irreversible, uncounted }: Hazards): Step {
  const { sql, tokens } = step;
  const isRoutine = DEFINES_ROUTINE.test(outline(tokens));
  const hasBody = isRoutine || tokens[0]?.word === "DO";
  // Elsewhere a string is data, and what it says does not matter.
  const words = [...wordsOf(hasBody ? sql : withoutStrings(step))];
  const hasIrreversibleBody = hasBody && (escapesRollback(sql) || isInOtherLanguage(step));
  if (
    hasIrreversibleBody ||
    step.reversibility === "irreversible" ||
    words.some((word) => irreversible.has(word))
  ) {
    const reversibility = step.reversibility === "reversible" ? "irreversible" : step.reversibility;
    return { ...step, reversibility, concern: NO_ROLLBACK, isUnsafeToCount: true };
  }
  const namesSettings = words.some((word) => word === "SET_CONFIG" || word === "PG_SETTINGS");
  const hidesChanges = hasBody ? escapesMeter(sql) : namesSettings && CHANGES_SETTING.test(sql);
  if (!hidesChanges && !words.some((word) => uncounted.has(word))) return step;
  if (!isRoutine) return { ...step, concern: NOT_COUNTED };
  // Defining a routine runs nothing, but a later step may call it.
  uncounted.add(keyOf(tokens[tokens.findIndex(({ text }) => text === "(") - 1]?.text ?? ""));
  return step;
}

function isInOtherLanguage({ tokens }: Step): boolean {
  return topLevelTokens(tokens).some(
    ({ word }, index, all) =>
      word === "LANGUAGE" && !READABLE_LANGUAGE.test(all[index + 1]?.word ?? ""),
  );
}

function escapesRollback(code: string): boolean {
  const calls = [...code.matchAll(/\b(\w+)"?\s*\(/g)].map(([, name = ""]) => name);
  return (
    calls.some((name) => /^setval$/i.test(name) || FORBIDDEN_FUNCTIONS.test(name)) ||
    COPIES_FILE.test(code)
  );
}

/**
 * Dynamic SQL can switch the statistics off under a name that it builds. Triggers are exempt,
 * because auditing and partitioning triggers use it for every ordinary insert.
 */
function escapesMeter(code: string): boolean {
  const isDynamic =
    /\bEXECUTE\b(?! (FUNCTION|PROCEDURE) )/i.test(code) && !/\bRETURNS\s+trigger\b/i.test(code);
  return isDynamic || CHANGES_SETTING.test(code);
}

function withoutStrings({ tokens }: Step): string {
  return tokens.flatMap(({ text }) => (/^([eE]?'|\$)/.test(text) ? [] : text)).join(" ");
}

function wordsOf(code: string): Set<string> {
  return new Set(code.toUpperCase().match(/[\w\u0080-\uFFFF]+/g));
}

/** A quoted name may have several words. Its last word stands for it. */
function keyOf(name: string): string {
  return [...wordsOf(name)].at(-1) ?? name;
}

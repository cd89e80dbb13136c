import { addDays, daysBetween } from "../market/calendar.ts";
import type { Fact } from "./facts.ts";

/** Filers are not exact about a period's first day. */
const SLACK_DAYS = 4;
/** A figure that moves by less than this part of itself was rounded, not restated. */
const ROUNDING = 0.005;

export interface Period {
  start: string;
  end: string;
}

/** A figure and the facts that it was made of: one, unless it is derived. */
export interface Reading {
  value: number;
  parts: Entry[];
}

/** The fact that stands for a period. */
export interface Entry extends Fact {
  /** The first filing to give this figure, if an earlier one gave another. */
  restatement: Fact | undefined;
}

/** The figures of one item, with one entry for each period. */
export class Ledger {
  readonly #byEnd = new Map<string, Entry[]>();

  /** `concepts` are the near synonyms that `facts` were filed under, the fullest first. */
  constructor(facts: readonly Fact[], concepts: readonly string[]) {
    const byPeriod = new Map<string, Fact[]>();
    for (const fact of facts) append(byPeriod, `${fact.start}/${fact.end}`, fact);
    for (const rivals of byPeriod.values()) {
      const entry = choose(rivals, concepts);
      if (entry) append(this.#byEnd, entry.end, entry);
    }
    for (const entries of this.#byEnd.values()) {
      entries.sort((a, b) => b.filed.localeCompare(a.filed));
    }
  }

  balance(end: string): Reading | undefined {
    return asFiled(this.#ending(end).find(({ start }) => !start));
  }

  filed({ start, end }: Period): Reading | undefined {
    return asFiled(this.#ending(end).find((entry) => isNear(entry.start, start)));
  }

  /** The figure as filed, or else worked out from running totals. */
  flow(period: Period): Reading | undefined {
    return this.filed(period) ?? this.#difference(period) ?? this.#trailing(period);
  }

  /** A total up to the period's end, less the same total up to its start. */
  #difference({ start, end }: Period): Reading | undefined {
    for (const total of this.#ending(end)) {
      const before = this.#ending(addDays(start, -1)).find((one) => isNear(one.start, total.start));
      if (before) return { value: total.val - before.val, parts: [total, before] };
    }
    return undefined;
  }

  /** This year to date, and what last year had from the period's start on. */
  #trailing({ start, end }: Period): Reading | undefined {
    for (const toDate of this.#ending(end)) {
      if (!toDate.start || toDate.start <= start) continue;
      const rest = this.#difference({ start, end: addDays(toDate.start, -1) });
      if (rest) return { value: toDate.val + rest.value, parts: [toDate, ...rest.parts] };
    }
    return undefined;
  }

  #ending(end: string): Entry[] {
    return this.#byEnd.get(end) ?? [];
  }
}

export function append<Value>(groups: Map<string, Value[]>, key: string, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** The newest filing wins, also under a new concept, unless that concept is only a part of another. */
function choose(rivals: readonly Fact[], concepts: readonly string[]): Entry | undefined {
  const rank = ({ concept }: Fact): number => concepts.indexOf(concept);
  const parts = rivals
    .filter((fact) =>
      rivals.some(
        (other) => other.accn === fact.accn && rank(other) < rank(fact) && other.val !== fact.val,
      ),
    )
    .map(({ concept }) => concept);
  const whole = rivals
    .filter(({ concept }) => !parts.includes(concept))
    .sort(
      (a, b) => a.filed.localeCompare(b.filed) || a.accn.localeCompare(b.accn) || rank(b) - rank(a),
    );
  const newest = whole.at(-1);
  if (!newest) return undefined;
  const lastOther = whole.findLastIndex(
    ({ val }) => Math.abs(val - newest.val) > Math.abs(val) * ROUNDING,
  );
  return { ...newest, restatement: lastOther < 0 ? undefined : whole[lastOther + 1] };
}

function asFiled(entry: Entry | undefined): Reading | undefined {
  return entry && { value: entry.val, parts: [entry] };
}

function isNear(day: string | undefined, other: string | undefined): boolean {
  return (
    day !== undefined && other !== undefined && Math.abs(daysBetween(day, other)) <= SLACK_DAYS
  );
}

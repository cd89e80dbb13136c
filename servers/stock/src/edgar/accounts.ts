import type { Filing } from "../company/records.ts";
import {
  FLOWS,
  ITEMS,
  type Item,
  isBalance,
  type PeriodKind,
  type StatementPeriod,
} from "../company/statements.ts";
import { type Company, filingUrl } from "./companies.ts";
import { CONCEPTS } from "./concepts.ts";
import type { Fact, FactsByConcept } from "./facts.ts";
import { Ledger, type Period, type Reading } from "./ledger.ts";
import { periodsOf } from "./periods.ts";
import { findSplits, rebase, type Split } from "./splits.ts";

/** Every report has one of these, so they tell which periods there are. */
const ANCHORS: readonly Item[] = ["revenue", "netIncome", "operatingCashFlow"];
/** Earnings per share are only added up over periods whose share counts are this close. */
const MAX_SHARE_DRIFT = 1.2;
const MISSCALED = 100;

/** A company's filed facts in one currency, read as statements. */
export class Accounts {
  readonly splits: readonly Split[];
  readonly #company: Company;
  readonly #anchors: Fact[];
  readonly #ledgers: Map<Item, Ledger[]>;

  constructor(company: Company, facts: FactsByConcept, currency: string) {
    const units = [currency, `${currency}/shares`, "shares"];
    const under = (concepts: readonly string[]): Fact[] =>
      concepts.flatMap((name) => facts.get(name) ?? []).filter(({ unit }) => units.includes(unit));
    const ledgerOf = (item: Item, concepts: readonly string[]): Ledger =>
      new Ledger(
        isByShare(item) ? rebase(under(concepts), this.splits) : under(concepts),
        concepts,
      );

    this.splits = findSplits(
      under(CONCEPTS.dilutedShares.flat()),
      under(CONCEPTS.epsDiluted.flat()),
    );
    this.#company = company;
    this.#anchors = under(ANCHORS.flatMap((item) => CONCEPTS[item].flat())).sort((a, b) =>
      a.filed.localeCompare(b.filed),
    );
    this.#ledgers = new Map(
      ITEMS.map((item) => [item, CONCEPTS[item].map((concepts) => ledgerOf(item, concepts))]),
    );
  }

  /** Newest first. */
  statements(kind: PeriodKind): StatementPeriod[] {
    return periodsOf(kind, this.#anchors)
      .map((period) => this.#statement(period))
      .filter((statement) => FLOWS.some((flow) => flow in statement));
  }

  #statement(period: Period): StatementPeriod {
    const statement: StatementPeriod = { ...period, derived: [] };
    let restatement: Fact | undefined;
    for (const item of ITEMS) {
      const reading = this.#read(item, period);
      if (!reading) continue;
      const { value, parts } = reading;
      const isDerived = parts.length > 1 || parts.some(({ isRebased }) => isRebased);
      statement[item] = isDerived ? Number(value.toFixed(4)) : value;
      if (isDerived) statement.derived.push(item);
      // A split changes these without any restatement.
      for (const { restatement: later } of isByShare(item) ? [] : parts) {
        if (later && later.filed > (restatement?.filed ?? "")) restatement = later;
      }
    }
    const first = this.#anchors.find(({ end }) => end === period.end);
    const isLater = restatement && restatement.filed > (first?.filed ?? "");
    return {
      ...statement,
      filing: this.#filingOf(first),
      restatedIn: this.#filingOf(isLater ? restatement : undefined),
    };
  }

  #read(item: Item, period: Period): Reading | undefined {
    for (const ledger of this.#ledgers.get(item) ?? []) {
      const reading = readFrom(ledger, item, period);
      if (reading) return this.#isSound(item, reading, period) ? reading : undefined;
    }
    return undefined;
  }

  #isSound(item: Item, { value, parts }: Reading, period: Period): boolean {
    const sharesBehind = (span: Period, perShare = Number.NaN): number =>
      (this.#read("netIncome", span)?.value ?? Number.NaN) / perShare;
    if (item === "dilutedShares") {
      // Some counts are filed in thousands by mistake.
      const implied = sharesBehind(period, this.#read("epsDiluted", period)?.value || undefined);
      return !(implied / value > MISSCALED);
    }
    if (item !== "epsDiluted" || parts.length === 1) return true;
    // Figures per share cannot be added across an offering, or a split that went unseen.
    const counts = parts.map(({ start = "", end, val }) => sharesBehind({ start, end }, val));
    return Math.min(...counts) > 0 && Math.max(...counts) / Math.min(...counts) <= MAX_SHARE_DRIFT;
  }

  #filingOf(fact: Fact | undefined): Filing | undefined {
    if (!fact) return undefined;
    const { form, filed, accn } = fact;
    return { form, filed, accession: accn, url: filingUrl(this.#company, accn) };
  }
}

function readFrom(ledger: Ledger, item: Item, period: Period): Reading | undefined {
  if (isBalance(item)) return ledger.balance(period.end);
  // An average cannot be had by subtraction.
  return item === "dilutedShares" ? ledger.filed(period) : ledger.flow(period);
}

function isByShare(item: Item): boolean {
  return item === "epsDiluted" || item === "dilutedShares";
}

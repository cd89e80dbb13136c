import type { Filing } from "../../market/company.ts";
import {
  FLOWS,
  ITEMS,
  type Item,
  isBalance,
  type PeriodKind,
  type StatementPeriod,
} from "../../market/statements.ts";
import { combine, type FiledLines } from "./combine.ts";
import { type Company, filingUrl } from "./companies.ts";
import { BALANCE_PARTS, CONCEPTS, type Line } from "./concepts.ts";
import { FactIndex, type Period, type ResolvedFigure } from "./fact-index.ts";
import type { Fact, FactsByConcept } from "./facts.ts";
import { findPeriods } from "./periods.ts";
import { adjustForSplits, findSplits, type Split } from "./splits.ts";

/** Every report has at least one of these items, so their facts show which periods exist. */
const CORE_ITEMS: readonly Item[] = ["revenue", "netIncome", "operatingCashFlow"];
/** Earnings per share are added up only if the periods' share counts are within this factor. */
const MAX_SHARE_COUNT_RATIO = 1.2;
/** A share count this many times smaller than the earnings imply was filed in the wrong unit. */
const WRONG_UNIT_FACTOR = 100;

/** Builds financial statements from the facts that a company has filed in one currency. */
export class StatementBuilder {
  readonly splits: readonly Split[];
  readonly #company: Company;
  readonly #coreFacts: Fact[];
  readonly #indexes: Map<string, FactIndex[]>;
  /** The revenues in every currency. */
  readonly #revenues: Fact[];

  constructor(company: Company, facts: FactsByConcept, currency: string) {
    const units = [currency, `${currency}/shares`, "shares"];
    const factsFor = (concepts: readonly string[]): Fact[] =>
      concepts.flatMap((name) => facts.get(name) ?? []).filter(({ unit }) => units.includes(unit));
    const buildIndex = (item: string, concepts: readonly string[]): FactIndex =>
      new FactIndex(
        isShareBased(item) ? adjustForSplits(factsFor(concepts), this.splits) : factsFor(concepts),
        concepts,
      );

    this.splits = findSplits(
      factsFor(CONCEPTS.dilutedShares.flat()),
      factsFor(CONCEPTS.epsDiluted.flat()),
    );
    this.#company = company;
    this.#coreFacts = factsFor(CORE_ITEMS.flatMap((item) => CONCEPTS[item].flat())).sort((a, b) =>
      a.filed.localeCompare(b.filed),
    );
    this.#revenues = CONCEPTS.revenue.flat().flatMap((name) => facts.get(name) ?? []);
    this.#indexes = new Map(
      Object.entries(CONCEPTS).map(([item, lists]) => [
        item,
        lists.map((concepts) => buildIndex(item, concepts)),
      ]),
    );
  }

  /** Returns the statements, newest first. */
  statements(kind: PeriodKind): StatementPeriod[] {
    return findPeriods(kind, this.#coreFacts)
      .map((period) => this.#statement(period))
      .filter((statement) => FLOWS.some((flow) => flow in statement));
  }

  #statement(period: Period): StatementPeriod {
    const statement: StatementPeriod = { ...period, derived: [] };
    let restatement: Fact | undefined;
    const lines: FiledLines = {
      get: (line) => this.#resolve(line, period),
      isPartlyFiled: (line) =>
        !this.#resolve(line, period) &&
        (this.#indexes.get(line) ?? []).some((index) => index.hasAmountIn(period)),
    };
    for (const item of ITEMS) {
      const { figure, note } = combine(item, lines);
      if (note) statement.notes = [...(statement.notes ?? []), note];
      if (!figure) continue;
      const { value, parts } = figure;
      const isDerived = parts.length > 1 || parts.some(({ isSplitAdjusted }) => isSplitAdjusted);
      statement[item] = isDerived ? Number(value.toFixed(4)) : value;
      if (isDerived) statement.derived.push(item);
      if (item === "revenue") statement.revenueInUsd = this.#translatedRevenue(figure);
      // A split changes the share-based items, and a split is not a restatement.
      for (const { restatement: later } of isShareBased(item) ? [] : parts) {
        if (later && later.filed > (restatement?.filed ?? "")) restatement = later;
      }
    }
    const first = this.#coreFacts.find(({ end }) => end === period.end);
    const isLater = restatement && restatement.filed > (first?.filed ?? "");
    return {
      ...statement,
      filing: this.#toFiling(first),
      restatedIn: this.#toFiling(isLater ? restatement : undefined),
    };
  }

  /**
   * A foreign company can repeat its revenue in dollars, as a "convenience translation". That figure
   * counts only if its filing has today's value of the revenue beside it.
   */
  #translatedRevenue({ parts: [fact, ...others] }: ResolvedFigure): number | undefined {
    if (!fact || others.length > 0 || fact.unit === "USD") return undefined;
    const samePeriod = this.#revenues.filter(
      ({ concept, start, end }) =>
        concept === fact.concept && start === fact.start && end === fact.end,
    );
    const filings = samePeriod
      .filter(({ unit, val }) => unit === fact.unit && val === fact.val)
      .map(({ accn }) => accn);
    return samePeriod.findLast(({ unit, accn }) => unit === "USD" && filings.includes(accn))?.val;
  }

  #resolve(item: Line, period: Period): ResolvedFigure | undefined {
    for (const index of this.#indexes.get(item) ?? []) {
      const figure = lookUp(index, item, period);
      if (figure) return this.#isPlausible(item, figure, period) ? figure : undefined;
    }
    return undefined;
  }

  #isPlausible(item: Line, { value, parts }: ResolvedFigure, period: Period): boolean {
    const impliedShares = (span: Period, perShare = Number.NaN): number =>
      (this.#resolve("netIncome", span)?.value ?? Number.NaN) / perShare;
    if (item === "dilutedShares") {
      // Some companies file their share count in thousands by mistake.
      const implied = impliedShares(
        period,
        this.#resolve("epsDiluted", period)?.value || undefined,
      );
      return !(implied / value > WRONG_UNIT_FACTOR);
    }
    if (item !== "epsDiluted" || parts.length === 1) return true;
    // Figures per share cannot be added across an offering, or across a split that was not
    // detected.
    const counts = parts.map(({ start = "", end, val }) => impliedShares({ start, end }, val));
    return (
      Math.min(...counts) > 0 && Math.max(...counts) / Math.min(...counts) <= MAX_SHARE_COUNT_RATIO
    );
  }

  #toFiling(fact: Fact | undefined): Filing | undefined {
    if (!fact) return undefined;
    const { form, filed, accn } = fact;
    return { form, filed, accession: accn, url: filingUrl(this.#company, accn) };
  }
}

function lookUp(index: FactIndex, item: Line, period: Period): ResolvedFigure | undefined {
  if (isBalance(item) || item in BALANCE_PARTS) return index.balance(period.end);
  // The share count is an average, so it cannot be derived by subtracting running totals.
  return item === "dilutedShares" ? index.filed(period) : index.flow(period);
}

function isShareBased(item: string): boolean {
  return item === "epsDiluted" || item === "dilutedShares";
}

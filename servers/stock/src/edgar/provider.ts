import { ToolError } from "@org/mcp-shared";
import * as z from "zod";
import type { Filings, FilingsRequest, Listing, Profile } from "../company/records.ts";
import type { Statements, StatementsRequest } from "../company/statements.ts";
import { tidy } from "../market/figures.ts";
import type { Provider } from "../market/provider.ts";
import { Accounts } from "./accounts.ts";
import { Document, type EdgarApi } from "./api.ts";
import { fileStem, findCompany, searchCompanies } from "./companies.ts";
import { type FactsByConcept, factsSchema, reportingCurrency } from "./facts.ts";
import type { Split } from "./splits.ts";
import { fetchFilings, fetchProfile } from "./submissions.ts";

const companyFacts = new Document(z.lazy(factsSchema), 3600);

export class EdgarProvider implements Provider {
  readonly name = "edgar";
  readonly isOfficial = true;
  readonly #api: EdgarApi;
  readonly #accounts = new WeakMap<FactsByConcept, Accounts>();

  constructor(api: EdgarApi) {
    this.#api = api;
  }

  async statements(
    { symbol, period }: StatementsRequest,
    signal: AbortSignal,
  ): Promise<Statements> {
    const company = await findCompany(this.#api, symbol, signal);
    const url = `https://data.sec.gov/api/xbrl/companyfacts/${fileStem(company)}.json`;
    const facts = await this.#api.get(url, companyFacts, signal);
    const currency = facts && reportingCurrency(facts);
    if (!facts || !currency) {
      throw new ToolError("not_found", `The SEC has no statements of ${company.name} as data.`, {
        hint: "Funds and some foreign companies file none. get_filings lists what it does file.",
      });
    }
    const accounts = this.#accounts.get(facts) ?? new Accounts(company, facts, currency);
    this.#accounts.set(facts, accounts);
    const periods = accounts.statements(period);
    if (periods.length === 0) {
      throw new ToolError(
        "unsupported",
        `${company.name} files no ${period} figures with the SEC.`,
        { hint: "Ask for another period. Most foreign companies file only annual figures." },
      );
    }
    const notes = accounts.splits.length > 0 ? [splitNote(accounts.splits)] : [];
    return { symbol, name: company.name, currency, period, periods, source: this.name, notes };
  }

  async filings(request: FilingsRequest, signal: AbortSignal): Promise<Filings> {
    const company = await findCompany(this.#api, request.symbol, signal);
    return fetchFilings(this.#api, company, request, signal);
  }

  async profile(symbol: string, signal: AbortSignal): Promise<Profile> {
    return fetchProfile(this.#api, await findCompany(this.#api, symbol, signal), signal);
  }

  async search(query: string, signal: AbortSignal): Promise<Listing[]> {
    const companies = await searchCompanies(this.#api, query, signal);
    return companies.map(({ symbol, name }) => ({ symbol, name, source: this.name }));
  }
}

function splitNote(splits: readonly Split[]): string {
  const listed = splits.map(
    ({ ratio, by }) => `${ratio < 1 ? `1-for-${tidy(1 / ratio)}` : `${ratio}-for-1`} by ${by}`,
  );
  return `epsDiluted and dilutedShares are on the newest filing's share basis: figures filed before a split or a like exchange of shares (${listed.join(", ")}, as inferred from restated share counts) are adjusted for it and marked as derived.`;
}

import { option, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import type { Filings, FilingsRequest, Listing, Profile } from "../../market/company.ts";
import type { ShareCount } from "../../market/key-statistics.ts";
import { roundSignificant } from "../../market/numbers.ts";
import type { Provider, ProviderDefinition } from "../../market/provider.ts";
import type { Statements, StatementsRequest } from "../../market/statements.ts";
import { DocumentType, EDGAR_POLICY, EdgarApi } from "./api.ts";
import { EdgarArchive } from "./archive.ts";
import { type Company, fileStem, findCompany, listTickers, searchCompanies } from "./companies.ts";
import { type FactsByConcept, factsSchema, reportingCurrency } from "./facts.ts";
import type { Split } from "./splits.ts";
import type { StatementBuilder } from "./statements.ts";

const companyFacts = new DocumentType(z.lazy(factsSchema), 3600);

export const edgar: ProviderDefinition<{ secUserAgent: string | undefined }> = {
  name: "edgar",
  methods: ["statements", "shareCount", "filings", "profile", "search"],
  options: {
    secUserAgent: option.variable(
      "SEC_USER_AGENT",
      "Your name and contact e-mail, which the SEC requires for statements and filings.",
      z.string().optional(),
    ),
  },
  // The provider is created even without a User-Agent, so that its error can say how to set one.
  create: ({ secUserAgent }, http) =>
    new EdgarProvider(new EdgarApi(http.provider(edgar.name, EDGAR_POLICY), secUserAgent)),
};

/** Statements, filings and company profiles from the SEC's EDGAR database. */
export class EdgarProvider implements Provider {
  readonly name = edgar.name;
  readonly isOfficial = true;
  readonly archive: EdgarArchive;
  readonly #api: EdgarApi;
  readonly #builders = new WeakMap<FactsByConcept, StatementBuilder>();

  constructor(api: EdgarApi) {
    this.#api = api;
    this.archive = new EdgarArchive(api);
  }

  async statements(
    { symbol, period }: StatementsRequest,
    signal: AbortSignal,
  ): Promise<Statements> {
    const company = await findCompany(this.#api, symbol, signal);
    const { facts, currency } = await fetchFacts(this.#api, company, signal);
    const { StatementBuilder } = await import("./statements.ts");
    const builder = this.#builders.get(facts) ?? new StatementBuilder(company, facts, currency);
    this.#builders.set(facts, builder);
    const periods = builder.statements(period);
    if (periods.length === 0) {
      throw new ToolError(
        "unsupported",
        `${company.name} files no ${period} figures with the SEC.`,
        { hint: "Ask for another period. Most foreign companies file only annual figures." },
      );
    }
    const notes = builder.splits.length > 0 ? [splitNote(builder.splits)] : [];
    return { symbol, name: company.name, currency, period, periods, source: this.name, notes };
  }

  async shareCount(symbol: string, signal: AbortSignal): Promise<ShareCount> {
    const company = await findCompany(this.#api, symbol, signal);
    const { facts } = await fetchFacts(this.#api, company, signal);
    const { findShareCount } = await import("./share-count.ts");
    return findShareCount(company, await listTickers(this.#api, company, signal), facts);
  }

  async filings(request: FilingsRequest, signal: AbortSignal): Promise<Filings> {
    const company = await findCompany(this.#api, request.symbol, signal);
    const { fetchFilings } = await import("./submissions.ts");
    return fetchFilings(this.#api, company, request, signal);
  }

  async profile(symbol: string, signal: AbortSignal): Promise<Profile> {
    const { fetchProfile } = await import("./submissions.ts");
    return fetchProfile(this.#api, await findCompany(this.#api, symbol, signal), signal);
  }

  async search(query: string, signal: AbortSignal): Promise<Listing[]> {
    const companies = await searchCompanies(this.#api, query, signal);
    return companies.map(({ symbol, name }) => ({ symbol, name, source: this.name }));
  }
}

async function fetchFacts(
  api: EdgarApi,
  company: Company,
  signal: AbortSignal,
): Promise<{ facts: FactsByConcept; currency: string }> {
  const url = `https://data.sec.gov/api/xbrl/companyfacts/${fileStem(company)}.json`;
  const facts = await api.get(url, companyFacts, signal);
  const currency = facts && reportingCurrency(facts);
  if (facts && currency) return { facts, currency };
  throw new ToolError("not_found", `The SEC has no statements of ${company.name} as data.`, {
    hint: "Funds and some foreign companies file none. get_filings lists what it does file.",
  });
}

function splitNote(splits: readonly Split[]): string {
  const listed = splits.map(
    ({ ratio, by }) =>
      `${ratio < 1 ? `1-for-${roundSignificant(1 / ratio)}` : `${ratio}-for-1`} by ${by}`,
  );
  return `epsDiluted and dilutedShares are on the newest filing's share basis: figures filed before a split or a like exchange of shares (${listed.join(", ")}, as inferred from restated share counts) are adjusted for it and marked as derived.`;
}

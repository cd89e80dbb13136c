import { orToolError, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import type { Filings, FilingsRequest, Profile } from "../company/records.ts";
import { Document, type EdgarApi } from "./api.ts";
import { type Company, fileStem, filingUrl } from "./companies.ts";

const FOLDER = "https://data.sec.gov/submissions/";
const CACHE_SECONDS = 600;
/** A bank that files a prospectus for each note it sells has dozens. */
const MAX_OLDER_PAGES = 5;

const column = z.array(z.string().nullable()).default([]);
/** Parallel lists, newest first. */
const columns = z.object({
  accessionNumber: z.array(z.string()),
  filingDate: column,
  reportDate: column,
  form: column,
  items: column,
  primaryDocument: column,
});
const submissionsSchema = z.object({
  name: z.string(),
  exchanges: column,
  sicDescription: z.string().nullish(),
  fiscalYearEnd: z.string().nullish(),
  filings: z.object({
    recent: columns,
    files: z.array(z.object({ name: z.string().regex(/^[\w-]+\.json$/) })).default([]),
  }),
});
const submissions = new Document(submissionsSchema, CACHE_SECONDS);
const olderPage = new Document(columns, CACHE_SECONDS);

export async function fetchFilings(
  api: EdgarApi,
  company: Company,
  { form, limit }: FilingsRequest,
  signal: AbortSignal,
): Promise<Filings> {
  const { name, filings: pages } = await fetchSubmissions(api, company, signal);
  const isWanted = (one: { form: string }): boolean => !form || fold(one.form) === fold(form);
  const recent = rowsOf(company, pages.recent);
  let filings = recent.filter(isWanted);
  let unread = pages.files.length;
  for (const file of pages.files.slice(0, MAX_OLDER_PAGES)) {
    if (filings.length >= limit) break;
    const older = await orToolError(api.get(FOLDER + file.name, olderPage, signal), signal);
    if (!older || older instanceof ToolError) break;
    filings = filings.concat(rowsOf(company, older).filter(isWanted));
    unread -= 1;
  }
  const notes = [];
  if (filings.length < limit && unread > 0) {
    notes.push("Older filings exist, and not all of them could be searched.");
  }
  if (filings.length === 0 && form) {
    const forms = [...new Set(recent.map((one) => one.form))].join(", ");
    notes.push(`No filing has the form ${form}. Its recent forms are: ${forms}.`);
  }
  return { symbol: company.symbol, name, filings: filings.slice(0, limit), source: "edgar", notes };
}

export async function fetchProfile(
  api: EdgarApi,
  company: Company,
  signal: AbortSignal,
): Promise<Profile> {
  const { name, exchanges, sicDescription, fiscalYearEnd } = await fetchSubmissions(
    api,
    company,
    signal,
  );
  return {
    ...company,
    name,
    exchange: exchanges[0] ?? undefined,
    industry: sicDescription || undefined,
    fiscalYearEnd: fiscalYearEnd?.replace(/^(\d\d)(\d\d)$/, "$1-$2") || undefined,
    source: "edgar",
    notes: [],
  };
}

async function fetchSubmissions(
  api: EdgarApi,
  company: Company,
  signal: AbortSignal,
): Promise<z.output<typeof submissionsSchema>> {
  const found = await api.get(`${FOLDER}${fileStem(company)}.json`, submissions, signal);
  if (found) return found;
  throw new ToolError("not_found", `The SEC has no filings of ${company.name}.`);
}

function rowsOf(company: Company, page: z.output<typeof columns>): Filings["filings"] {
  return page.accessionNumber.flatMap((accession, index) => {
    const [form, filed] = [page.form[index], page.filingDate[index]];
    if (!form || !filed) return [];
    return {
      form,
      filed,
      accession,
      url: filingUrl(company, accession, page.primaryDocument[index] ?? ""),
      reportDate: page.reportDate[index] || undefined,
      items: page.items[index] || undefined,
    };
  });
}

/** `10k` and `Form 10-K` are `10-K`, and the SEC has renamed `SC 13G` to `SCHEDULE 13G`. */
function fold(form: string): string {
  return form
    .toUpperCase()
    .replace(/^(FORM|SCHEDULE|SC) /, "")
    .replace(/[-\s]/g, "");
}

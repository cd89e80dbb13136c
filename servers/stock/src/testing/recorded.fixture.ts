// Providers' recorded replies. A test that uses them skips if the reference data is not there.
import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";

const EDGAR_FILES = {
  "company_tickers.json": "company_tickers",
  "CIK0000320193.json": "submissions-AAPL",
  "CIK0001318605.json": "submissions-TSLA",
  "companyfacts/CIK0000019617.json": "companyfacts-JPM-trimmed",
  "companyfacts/CIK0000320193.json": "companyfacts-AAPL",
  "companyfacts/CIK0001045810.json": "companyfacts-NVDA",
  "companyfacts/CIK0001046179.json": "companyfacts-TSM-ifrs",
  "companyfacts/CIK0001640147.json": "companyfacts-SNOW",
  "companyfacts/CIK0001652044.json": "companyfacts-GOOGL",
  "companyfacts/CIK0001997711.json": "companyfacts-LPA-ifrs",
};

export const recordedReply = (context, path) => ({
  body: readFileSync(referenceFile(context, `stock/${path}`)),
  headers: path.endsWith(".gz") ? { "content-encoding": "gzip" } : {},
});

export const recordedEdgar = (context) =>
  Object.fromEntries(
    Object.entries(EDGAR_FILES).map(([path, name]) => [
      path,
      recordedReply(context, `edgar/${name}.json.gz`),
    ]),
  );

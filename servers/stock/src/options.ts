import { type Arguments, option, pathValue } from "@org/mcp-shared";
import { providerOptions } from "@org/mcp-shared/http";
import * as z from "zod";
import manifest from "../package.json" with { type: "json" };

export const options = {
  csvDir: option.value(
    "DIR",
    "A folder with one SYMBOL.csv for each symbol.",
    pathValue.optional(),
  ),
  ...providerOptions(["csv", "yahoo", "alphavantage", "edgar"]),
  yahooUserAgent: option.value(
    "TEXT",
    "The User-Agent sent to Yahoo. Try another if every request is rate limited.",
    z
      .string()
      .regex(/^[ -~]+$/, "must be one line of ASCII text")
      .default(`Mozilla/5.0 (compatible; mcp-stock/${manifest.version})`),
  ),
  secUserAgent: option.variable(
    "SEC_USER_AGENT",
    "Your name and contact e-mail, which the SEC requires for statements and filings.",
    z.string().optional(),
  ),
  alphaVantageKey: option.secret(
    "ALPHA_VANTAGE_API_KEY",
    "Makes Alpha Vantage the fallback for prices.",
  ),
};

export type Options = Arguments<typeof options>;

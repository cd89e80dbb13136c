// Reads real filings. The expected values are model-labelled: a model read them from each filing.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { acmeFilings, paginate, paragraph } from "../../testing/filings.fixture.ts";
import { start } from "../../testing/market.fixture.ts";
import { recordedReply } from "../../testing/recorded.fixture.ts";

const load = (context, name) =>
  gunzipSync(readFileSync(referenceFile(context, `stock/filings/${name}.htm.gz`)));

/** Serves the filings as Acme's, the newest first. */
async function open(context, form, names, more = {}, replies = {}) {
  const filings = names.map((name, index) => ({
    form,
    filed: `${2025 - index}-01-01`,
    files: { "a.htm": load(context, name) },
    ...more,
  }));
  const edgar = { ...acmeFilings(filings), ...replies };
  const { host } = await start({ edgar, args: ["--max-output", "1000000"] });
  const args = (section, rest) => ({ symbol: "ACME", form, section, ...rest });
  return {
    read: async (section, rest) =>
      (await host.call("read_filing", args(section, rest))).data.content,
    fail: (section) => host.fail("read_filing", args(section)),
  };
}

/** Checks how an item begins, and that its plain text is within a tenth of the known length. */
function expectItem(markdown, [words, length]) {
  const plain = markdown.replace(/^\|[ |-]*\|$|^#+ |\| /gm, "").replace(/\s+/g, " ");
  expect(plain.slice(0, 400)).toContain(words);
  expect(Math.abs(plain.length / length - 1), `${plain.length} characters`).toBeLessThan(0.1);
}

const DISCUSSION = "The following discussion should be";
const POINTER = "Information in response to this Item";

test.for([
  [
    "AAPL-2024",
    ["The Company’s business, reputation", 68_700],
    [DISCUSSION, 15_300],
    "15,115,823,000",
    { "Total revenue": "391,035", Americas: "167,045", "Greater China": "66,952" },
  ],
  [
    "AAPL-2025",
    ["The following summarizes factors", 68_000],
    [DISCUSSION, 18_000],
    "14,776,353,000",
    { "Total revenue": "416,161", Americas: "178,353", "Greater China": "64,377" },
  ],
  ["WFC-2024", [POINTER, 250], [POINTER, 280], "3,288,186,582"],
  [
    "UNH-2024",
    ["CAUTIONARY STATEMENTS The statements", 65_700],
    [DISCUSSION, 44_700],
    "914,712,333",
    {
      "Total revenue": "400,278",
      Unitedhealthcare: "298,208",
      Optumrx: "133,231",
      "(calculated)": "-155,276",
    },
  ],
  [
    "MA-2024",
    ["RISK HIGHLIGHTS", 81_500],
    [DISCUSSION, 51_800],
    /904,889,521.*6,818,985/s,
    { "Total revenue": "28,167", "Payment Network": "17,335" },
  ],
  [
    "JNJ-2024",
    ["An investment in the Company’s common stock", 41_200],
    ["Organization and business segments", 67_500],
    "2,407,616,693",
    { "Total revenue": "88,821", "Innovative Medicine": "56,964", "Med Tech": "31,857" },
  ],
  [
    "IBM-2024",
    ["Risks Related to Our Business", 36_400],
    ["Refer to pages 6 through 42", 210],
    "927,264,332",
  ],
  [
    "GLXZ-2021",
    ["A smaller reporting company is not required", 120],
    ["The following is a discussion", 13_900],
    "23,718,968",
    { "Total revenue": "19,984,378", "North America And Caribbean": "10,024,537" },
  ],
  [
    "GAINSCO-2009",
    ["Readers of this Annual Report", 48_700],
    ["The discussion in this Item includes", 88_200],
    "4,781,592",
  ],
])("the 10-K of %s", async ([name, risks, discussion, shares, segments], context) => {
  const { read, fail } = await open(context, "10-K", [`10-K-${name}`]);
  expectItem(await read("1A"), risks);
  expectItem(await read("7"), discussion);
  expect(await read("cover")).toMatch(shares);
  if (name.startsWith("GAINSCO"))
    expect(await read("8")).toMatch(/Net premiums earned .* \| \$185,211.*206,815/s);
  if (name.startsWith("UNH")) expect(await read("8")).toMatch(/Premiums \| \$308,810/);
  if (!segments) return expect((await fail("segments")).code).toBe("not_found");
  const tables = await read("segments");
  for (const [label, value] of Object.entries(segments))
    expect(tables).toContain(`${label} | ${value}`);
});

test("an amendment, a 10-Q, a 20-F and an 8-K", async (context) => {
  const amendment = await open(context, "10-K/A", ["10-KA-TSLA-2024"]);
  expect((await amendment.fail("1A")).message).toContain("has no Item 1A");
  expect(await amendment.read("cover")).toContain("3,216,517,037");

  const quarter = await open(context, "10-Q", ["10-Q-ORCL-2024-08"]);
  expectItem(await quarter.read("2"), ["Management’s Discussion", 60_800]);
  expectItem(await quarter.read("1A"), ["Risk Factors", 690]);
  expect(await quarter.read("segments")).toMatch(
    /Cloud And License Business \| 11,389,.*Total revenue \| 13,307,/s,
  );
  expect(await quarter.read("cover")).toContain("2,770,968,000");

  const foreign = await open(context, "20-F", ["20-F-PlymouthRock-2020"]);
  expectItem(await foreign.read("risk factors"), ["D. Risk Factors", 62_600]);
  expectItem(await foreign.read("5"), ["OPERATING AND FINANCIAL REVIEW", 10_400]);
  expect(await foreign.read("cover")).toContain("42,762,264");
  expect(await foreign.read(undefined, { query: "sales cost of sales gross profit" })).toContain(
    "70,931",
  );

  const folder = {
    "42/020250101/0-2025-01-01-index.html": recordedReply(
      context,
      "filings/8-K-ADBE-2023-03-index.html",
    ),
    "42/020250101/adbeex991q123.htm": { body: load(context, "8-K-ADBE-2023-03-ex99.1") },
  };
  const current = await open(context, "8-K", ["8-K-ADBE-2023-03"], { items: "2.02,9.01" }, folder);
  expect(await current.read("9.01")).toContain("99.1");
  expect(await current.read("2.02")).toContain("March 3, 2023");
  expect(await current.read("2.02")).toMatch(
    /Total revenue \| 4,655 .*Diluted net income per share \| \$2\.71/s,
  );
});

test("GE's index of pages leads to the items", async (context) => {
  const { body } = recordedReply(context, "filings/cross-reference-index-GE-fragment.html");
  // Only whole rows of the fragment are used, as the last page of a report with numbered pages.
  const rows = String(body).match(/<tr>.*<\/tr>/s)[0];
  const pages = Array.from({ length: 80 }, (_, page) =>
    paragraph(`Text ${page + 1} ${"a".repeat(page)}.`),
  );
  const files = { "a.htm": paginate(...pages, `<table>${rows}</table>`) };
  const { host } = await start({
    edgar: acmeFilings([{ form: "10-K", filed: "2025-01-01", files }]),
  });
  const pagesOf = async (section) => {
    const { data } = await host.call("read_filing", { symbol: "ACME", section });
    return data.content.match(/\d+/g).map(Number);
  };
  expect(await pagesOf("1A")).toEqual([26, 27, 28, 29, 30, 31, 32, 33]);
  expect(await pagesOf("1")).toEqual([4, 5, 6, 7, 9, 10, 11, 74, 75]);
});

test("two years of Apple's risks", async (context) => {
  const { read } = await open(context, "10-K", ["10-K-AAPL-2025", "10-K-AAPL-2024"]);
  const changes = await read("1A", { compare: true });
  expect(changes).toMatch(
    /## Added.*protections for minors.*## Removed.*retail stores.*## Reworded/s,
  );
  expect(changes).not.toContain("Form 10-K |");
});

import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executableOf, launch, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { chart, start } from "../../testing/market.fixture.ts";

const CLEAN = `Date,Open,High,Low,Close,Volume
2024-01-12,1200.5,1210,1190,1205.25,32940000
2024-01-16,1206,1230,1201,1229.5,150250
`;
const BARS = [
  { date: "2024-01-12", open: 1200.5, high: 1210, low: 1190, close: 1205.25, volume: 32940000 },
  { date: "2024-01-16", open: 1206, high: 1230, low: 1201, close: 1229.5, volume: 150250 },
];
const LAYOUTS = {
  "NASDAQ.csv": `Date,Close/Last,Volume,Open,High,Low
01/16/2024,$1229.50,150250,$1206,$1230,$1201
01/12/2024,$1205.25,32940000,$1200.50,$1210,$1190`,
  "POLISH.csv": CLEAN.replace(/.*/, "Data,Otwarcie,Najwyższy,Najnizszy,Zamknięcie,Wolumen"),
  "bulk.us.txt": `<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<HIGH>,<LOW>,<CLOSE>,<VOL>,<OPENINT>
SUM,D,20240112,000000,1200.5,1210,1190,1205.25,32940000,0
SUM,D,20240116,000000,1206,1230,1201,1229.5,150250,0`,
  "INVESTING.CSV": `\ufeff"Date","Price","Open","High","Low","Vol.","Change %"
"Jan 16, 2024","1,229.50","1,206","1,230","1,201","150.25K","2.01%"
"Jan 12, 2024","1,205.25","1,200.50","1,210","1,190","32.94M","0.10%"`,
  "STACKED.csv": `Price,Close,Close,High,Low,Open,Volume
Ticker,OTHER,STACKED,STACKED,STACKED,STACKED,STACKED
Date,,,,,,
2024-01-12,1,1205.25,1210,1190,1200.5,32940000
2024-01-16,2,1229.5,1230,1201,1206,150250`,
  "MOVED.csv": `MOVED,Ticker,MOVED,MOVED,MOVED,MOVED
Close,Price,High,Low,Open,Volume
,Date,,,,
1205.25,2024-01-12,1210,1190,1200.5,32940000
1229.5,2024-01-16,1230,1201,1206,150250`,
  "MIXED.csv": `Symbol,${CLEAN.replaceAll("\n2", "\nMIXED,2")}OTHER,2024-01-16,1,1,1,1,1`,
  "ZONED.csv": CLEAN.replace(/-1\d/g, "$& 00:00:00+09:00"),
  "SERIAL.csv": CLEAN.replace("2024-01-12", "45303").replace("2024-01-16", "45307"),
  "GERMAN.csv": Buffer.from(
    `\ufeffKurse, täglich;;;;;\r\n\r\nDATE;OPEN;HIGH;LOW;CLOSE;VOLUME\r
12.01.24;1.200,5;1.210;1.190;1.205,25 €;32.940.000\r\n;;;;;\r\nDate;Open;High;Low;Close;Volume\r
16.01.24;1.206;1.230;1.201;1.229,50 €;150.250\r\nTotal;;;;;33.090.250\r\n`,
    "utf16le",
  ),
  "TWICE.csv": CLEAN + CLEAN,
};

test("reads the same bars from every layout", async () => {
  const { history } = await start({ files: LAYOUTS });
  for (const file of Object.keys(LAYOUTS)) {
    expect(await history(file.split(".")[0]), file).toMatchObject({ bars: BARS, file });
  }
});

test("names an encoding other than UTF-8", async () => {
  const { host } = await start({ files: LAYOUTS });
  const { text, data } = await host.call("get_quote", { symbols: ["GERMAN"] });
  expect(data.quotes[0].notes).toContain("The file was read as utf-16le.");
  expect(text).toContain("The file was read as utf-16le.");
});

test("comes before Yahoo, names its file, makes up no currency and sees a change", async () => {
  const { host, yahoo, folder, quote } = await start({ files: { "brk.b.csv": CLEAN } });
  const { text, data } = await host.call("get_quote", { symbols: ["BRK-B"] });
  expect(text).toMatchInlineSnapshot(
    `"BRK-B was at 1229.5 (currency unknown) as of 2024-01-16, up 24.25 (+2.01%) from the previous close of 1205.25 on 2024-01-12. This is the file's last close, not a live price. Source: csv, brk.b.csv."`,
  );
  expect(data.quotes[0]).toMatchObject({ currency: "unknown", source: "csv", file: "brk.b.csv" });
  writeFileSync(join(folder, "brk.b.csv"), "Date,Close,Currency\n2024-01-17,7,GBp");
  expect(await quote("BRK.B")).toMatchObject({ price: 7, currency: "GBp" });
  writeFileSync(
    join(folder, "brk.b.csv"),
    "Date,Close,Currency\n2024-01-16,7,usd\n2024-01-17,8,USD",
  );
  expect(await quote("BRK.B")).toMatchObject({ price: 8, currency: "USD" });
  expect(yahoo.requests).toEqual([]);
});

test("counts windows back from the file's last day, and knows the length of its bars", async () => {
  const every = (days) =>
    Array.from({ length: 100 }, (_, index) => {
      return `${new Date(Date.UTC(2020, 2, 31 - index * days)).toISOString().slice(0, 10)},5\n`;
    }).join("");
  const { host, history } = await start({
    files: {
      "D.csv": `Date,Close\n${every(1)}`,
      "W.csv": `Date,Close\n${every(7)}`,
      "I.csv": "Date,Time,Close,Volume\n20240116,93500,5,1\n20240116,94000,6,2",
      "Z.csv": "Date,Close\n2024-06-03 23:00:00+00:00,5",
      "E.csv": "Date,Close,Dividends,Stock Splits\n2024-01-15,0.5,0,2\n2024-01-16,50,0.1,0",
    },
  });
  const firstDays = { "1d": "03-31", "5d": "03-27", "1mo": "03-01", ytd: "01-01", max: "12-23" };
  for (const [range, day] of Object.entries(firstDays)) {
    expect((await history("D", { range })).bars[0].date.slice(5)).toBe(day);
  }
  const empty = await history("D", { start: "2021-01-01" });
  expect(empty.notes.join()).toMatch(/no trading.*runs from 2019-12-23 to 2020-03-31/);
  expect((await history("W")).interval).toBe("1wk");
  expect((await history("I")).bars).toEqual([{ date: "2024-01-16", close: 6, volume: 3 }]);
  expect((await history("I", { interval: "5m" })).bars[0].date).toBe("2024-01-16T09:35:00");
  expect((await host.fail("get_history", { symbol: "D", interval: "5m" })).code).toBe(
    "unsupported",
  );
  expect((await history("Z")).notes.at(-1)).toContain("line 2 has the time 23:00:00+00:00");
  const mixed = await history("E");
  expect(mixed.events).toMatchObject([{ ratio: 2 }, { amount: 0.1 }]);
  expect(mixed.notes[0]).toContain("100-fold on 2024-01-16");
  expect(mixed.summary).not.toHaveProperty("changePercent");
});

test("reports what it cannot read without a guess", async () => {
  const faults = [
    [
      "Date,Close\n01/02/2024,5",
      'line 2, column "Date": "01/02/2024" could be 2024-02-01 or 2024-01-02',
    ],
    ["Date;Close\n2024-01-02;1.234", 'line 2, column "Close": "1.234" could be 1.234 or 1234'],
    ["Date,Close\n2024-01-02,5\n2024-02-30,6", '"2024-02-30" is not a date'],
    ["Date,Close\n2024-01-02,5\n,6", "line 3: the row has no date"],
    ["Date,Close\n2024-01-02,five", '"five" is not a number'],
    ["Date,Close\n2024-01-02,5,25", "beyond the 2 columns"],
    ["Date,Close\n2024-01-02,5\n2024-01-02,6", "line 3: 2024-01-02 has other figures on line 2"],
    ["Date,Close,Close\n2024-01-02,5,6", "two columns"],
    ["Date,Ticker,Close\n2024-01-02,A,5\n2024-01-03,B,6", "2 tickers"],
    ['Date,Close\n2024-01-02,"5', "quotation marks"],
    ["Date,Close\n2024-01-02,null", "no row has a close"],
    ["Name,Age\nAda,36", "no row names both"],
    ["PK\x03\x04\0\0", "not a text file"],
    ["", "is empty"],
  ];
  const files = Object.fromEntries(faults.map(([text], index) => [`F${index}.csv`, text]));
  const F0 = chart({}, { "2024-01-02T15:00Z": 9 });
  const { host, history } = await start({ files, replies: { F0 } });
  expect(await history("F0")).toMatchObject({
    source: "yahoo",
    notes: expect.arrayContaining([expect.stringContaining(faults[0][1])]),
  });
  for (const [index, [, cause]] of [...faults.entries()].slice(1)) {
    expect(await host.fail("get_history", { symbol: `F${index}` })).toMatchObject({
      code: "unsupported",
      message: expect.stringContaining(cause),
    });
  }
});

test("stays inside its folder, and within its limits", async () => {
  const root = tempFolder({
    "SECRET.csv": CLEAN,
    "in/A-B.csv": CLEAN,
    "in/A.B.csv": CLEAN,
    "in/HUGE.csv": Buffer.alloc(16 * 1024 * 1024 + 1),
  });
  symlinkSync(join(root, "SECRET.csv"), join(root, "in/LINK.csv"));
  const only = ["--offline", "--providers", "csv"];
  const host = await launch("stock", { args: [...only, "--csv-dir", join(root, "in")] });
  const codes = {
    "../SECRET": "invalid_arguments",
    "..\\SECRET": "invalid_arguments",
    [join(root, "SECRET")]: "invalid_arguments",
    SECRET: "not_found",
    LINK: "permission_denied",
    "A-B": "conflict",
    HUGE: "too_large",
  };
  for (const [symbol, code] of Object.entries(codes)) {
    expect((await host.fail("get_history", { symbol })).code, symbol).toBe(code);
  }
});

test("refuses joined, cut-off and mixed files rather than misread them", async () => {
  const folder = tempFolder({
    "JOINED.csv": "Date,Close,Open\n2024-01-02,11,1\nDate,Open,Close\n2024-01-03,1,12\n",
    "CUT.csv": `${CLEAN}2024-01-17,1229,1240,1220,12`,
    "MIXED.csv": "Date,Close\n2024-01-02,10.5 EUR\n2024-01-03,11.5 USD\n",
    "EURO.csv": "Date,Close\n2024-01-02,10.5 EUR\n",
  });
  const host = await launch("stock", {
    args: ["--offline", "--providers", "csv", "--csv-dir", folder],
  });
  const faults = {
    JOINED: "line 3: a second header",
    CUT: "line 4: the row is short",
    MIXED: "both EUR and USD",
  };
  for (const [symbol, fault] of Object.entries(faults)) {
    expect((await host.fail("get_quote", { symbols: [symbol] })).message).toContain(fault);
  }
  expect((await host.call("get_quote", { symbols: ["EURO"] })).data.quotes[0].currency).toBe("EUR");
});

test("does not start on a mistyped folder, or with no source at all", () => {
  const run = (...args) =>
    spawnSync(process.execPath, [executableOf("stock"), "--offline", ...args], {
      encoding: "utf8",
    });
  expect(run("--providers", "csv")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--csv-dir"),
  });
  expect(run("--csv-dir", join(tempFolder(), "nope")).stderr).toContain("cannot be listed");
});

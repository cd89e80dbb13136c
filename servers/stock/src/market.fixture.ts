import { launch, serveLoopback, tempFolder } from "@org/mcp-shared/testing";

export const seconds = (time) => Date.parse(time) / 1000;

export function refusal(status, code, description) {
  return { status, json: { chart: { result: null, error: { code, description } } } };
}

/** A chart reply with invented prices. `closes` maps the time of each bar to its close. */
export function chart(meta, closes = {}, events = undefined) {
  const close = Object.values(closes).map((value) => value && Math.fround(value));
  const beside = (step) => close.map((value) => value && Math.fround(value + step));
  const volume = close.map((value) => value && 100);
  const quote = { open: beside(-1), high: beside(2), low: beside(-2), close, volume };
  const result = {
    meta: {
      currency: "USD",
      exchangeTimezoneName: "America/New_York",
      dataGranularity: "1d",
      chartPreviousClose: 1,
      ...meta,
    },
    ...(close.length > 0 && { timestamp: Object.keys(closes).map(seconds) }),
    indicators: { quote: [close.length > 0 ? quote : {}] },
    events,
  };
  return { json: { chart: { result: [result], error: null } } };
}

/** The server, with a Yahoo on loopback that has `replies` by symbol, and a folder of `files`. */
export async function start({ replies = {}, files = undefined, args = [], env = undefined }) {
  const yahoo = await serveLoopback(({ url }) => {
    const reply = replies[decodeURIComponent(url.pathname.replace("/v8/finance/chart/", ""))];
    if (!reply) return refusal(404, "Not Found", "No such symbol");
    return typeof reply === "function" ? reply(url.searchParams) : reply;
  });
  const folder = files && tempFolder(files);
  const sources = ["--offline", "--provider-url", `yahoo=${yahoo.origin}`];
  const host = await launch("stock", {
    args: [...sources, ...(folder ? ["--csv-dir", folder] : []), ...args],
    env,
  });
  return {
    host,
    yahoo,
    folder,
    quote: async (symbol) => (await host.call("get_quote", { symbols: [symbol] })).data.quotes[0],
    history: async (symbol, rest = {}) =>
      (await host.call("get_history", { symbol, ...rest })).data,
  };
}

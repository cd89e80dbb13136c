import { launch, serveLoopback } from "@org/mcp-shared/testing";

export const BLOCKED = { status: 202, body: '<form id="challenge-form"></form>' };
export const NOTHING = {
  status: 202,
  body: '<div class="result result--no-result"><span class="no-results">None</span></div>',
};

export const result = (href, title = "Title", classes = "") =>
  `<div class="result ${classes}"><a class="result__a" href="${href}">${title}</a>
   <a class="result__snippet">High <b>tide</b> &amp;\n low</a></div>`;

export const wrapped = (url) => `//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=1`;

export const nextForm = (offset) =>
  `<div class="nav-link"><form><input type="submit" value="Next">
   <input type="hidden" name="s" value="${offset}"><input type="hidden" name="vqd" value="4-1"></form></div>`;

/** A server whose providers are played on loopback. Each player is given the fields it was sent. */
export async function startWithProviders(players, args = []) {
  const duckduckgo = await serveLoopback(({ body }) =>
    players.duckduckgo(Object.fromEntries(new URLSearchParams(body))),
  );
  const wikipedia = await serveLoopback(({ url }) =>
    players.wikipedia(Object.fromEntries(url.searchParams)),
  );
  const urls = [`duckduckgo=${duckduckgo.origin}`, `wikipedia=${wikipedia.origin}`];
  const host = await launch("web", {
    args: ["--offline", ...urls.flatMap((url) => ["--provider-url", url]), ...args],
  });
  return { host, duckduckgo, wikipedia };
}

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

/** Builds a reply of Exa's hosted MCP server. */
export const exaEvent = (text, more = {}) => ({
  headers: { "content-type": "text/event-stream" },
  body: `event: message\ndata: ${JSON.stringify({ result: { content: [{ type: "text", text }], ...more } })}\n\n`,
});

export const wikipediaHit = () => ({ json: { query: { search: [{ title: "Tide" }] } } });

/** Returns the fields of a request, from its query string, its form or its JSON body. */
export function fieldsOf({ url, body }) {
  return body.startsWith("{")
    ? JSON.parse(body)
    : Object.fromEntries(new URLSearchParams(body || url.search));
}

/** Starts a loopback server for each mock provider, and our server with access to those only. */
export async function startWithProviders(mocks, args = [], env = {}) {
  const providers = {};
  const urls = [];
  for (const [name, respond] of Object.entries(mocks)) {
    providers[name] = await serveLoopback((request) => respond(fieldsOf(request), request));
    urls.push("--provider-url", `${name}=${providers[name].origin}`);
  }
  const host = await launch("web", { args: ["--offline", ...urls, ...args], env });
  return { ...providers, host, search: async (args) => (await host.call("web_search", args)).data };
}

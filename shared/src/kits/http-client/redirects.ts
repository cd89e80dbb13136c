import { unescape as unescapePercent } from "node:querystring";
import { ToolError } from "../../util/errors.ts";
import { decodeText } from "../../util/text/decode.ts";
import type { Response } from "./reply.ts";
import type { Hop } from "./transport.ts";

const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** An allow-list, because any other header may be some provider's key. */
const SAFE_FOR_ANY_ORIGIN = new Set(["accept", "accept-language", "content-type", "user-agent"]);

export async function followRedirects(
  first: Hop,
  send: (hop: Hop) => Promise<Response>,
  beforeRedirect: (target: URL) => Promise<void> | undefined,
): Promise<Response> {
  let hop = first;
  for (let count = 0; count <= MAX_REDIRECTS; count += 1) {
    hop = withCredentialsInHeader(checkScheme(hop));
    if (count > 0) await beforeRedirect(hop.url);
    const response = await send(hop);
    const { location } = response.headers;
    if (!REDIRECTS.has(response.status) || !location) return response;
    // Headers arrive as Latin-1, and servers put raw UTF-8 in this one.
    hop = redirected(hop, response.status, decodeText(Buffer.from(String(location), "latin1")));
  }
  throw unusable(`${first.url.host} redirected more than ${MAX_REDIRECTS} times.`);
}

function checkScheme(hop: Hop): Hop {
  if (/^https?:$/.test(hop.url.protocol)) return hop;
  throw new ToolError(
    "unsupported",
    `Only http and https can be fetched, not ${hop.url.protocol}`,
    { hint: "Use a URL that starts with https://." },
  );
}

/** undici would drop `user:password@` silently. This also keeps it out of the reply's URL. */
function withCredentialsInHeader(hop: Hop): Hop {
  const { username, password } = hop.url;
  if (!username && !password) return hop;
  const url = new URL(hop.url);
  [url.username, url.password] = ["", ""];
  const token = Buffer.from(unescapePercent(`${username}:${password}`)).toString("base64");
  return { ...hop, url, headers: { authorization: `Basic ${token}`, ...hop.headers } };
}

function redirected(hop: Hop, status: number, location: string): Hop {
  if (!URL.canParse(location, hop.url.href)) {
    throw unusable(`${hop.url.host} redirected to an invalid URL.`);
  }
  const url = new URL(location, hop.url);
  const keepsBody = status >= 307;
  const headers = Object.entries(hop.headers)
    .filter(([name]) => url.origin === hop.url.origin || SAFE_FOR_ANY_ORIGIN.has(name))
    .filter(([name]) => keepsBody || name !== "content-type");
  return {
    url,
    method: keepsBody ? hop.method : "GET",
    headers: Object.fromEntries(headers),
    body: keepsBody ? hop.body : undefined,
  };
}

function unusable(message: string): ToolError {
  return new ToolError("upstream_unavailable", message, {
    retryable: false,
    hint: "Use another source.",
  });
}

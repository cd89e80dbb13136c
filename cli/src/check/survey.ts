import type { JsonObject } from "@org/mcp-shared/json";
import { Failure } from "../failure.ts";
import { isSecretSetting } from "../secrets/shapes.ts";
import { type Era, MODERN_VERSION } from "../target/protocol.ts";
import { ServerLog } from "../target/server-log.ts";
import { nameOf, type Target, type UrlTarget } from "../target/target.ts";
import { fieldsOf, objectsIn, SERVER_KEY, textOf } from "../wire/message.ts";
import { ProcessLink } from "../wire/process-link.ts";
import { type Exchange, Probe } from "./probe.ts";
import { planTrials, type Trial } from "./trials.ts";

export const EXIT_SECONDS = 5;
export const MAX_PAGES = 100;
/** Some older servers never answer `server/discover`. This is added to the time of their start. */
const DISCOVERY_MS = 5000;

/** What a server did in one era. */
export interface Visit extends Pick<Probe, "exchanges" | "unasked" | "noise"> {
  era: Era;
  version: string;
  server: JsonObject;
  instructions: unknown;
  tools: JsonObject[];
  resources: JsonObject[];
  resourceTemplates: JsonObject[];
  prompts: JsonObject[];
  trials: Array<Trial & Exchange>;
  outlivesStdin: boolean;
}

/** All that the rules judge. */
export interface Survey {
  /** One for each era that the server speaks, the newest first. */
  visits: [Visit, ...Visit[]];
  /** The address, if it served a client that had no token. */
  openUrl: URL | undefined;
}

/** Meets the server once in each era. */
export async function survey(target: Target, timeoutMs: number): Promise<Survey> {
  const log = new ServerLog();
  const began = performance.now();
  let openingMs = timeoutMs;
  const visits: Visit[] = [];
  const refusals: string[] = [];
  for (const era of ["legacy", "modern"] as const) {
    const probe = new Probe(target, era, log);
    try {
      const opening = await probe.open(openingMs);
      if (isWelcome(opening)) {
        openingMs = Math.min(timeoutMs, 2 * (performance.now() - began) + DISCOVERY_MS);
        const seen = await explore(probe, era, fieldsOf(opening.reply?.result), timeoutMs);
        // One proof is enough, and each takes seconds.
        const outlivesStdin = visits[0]?.outlivesStdin || (await lingers(probe));
        visits.unshift({ ...seen, outlivesStdin });
      } else refusals.push(`${opening.method}: ${opening.silence ?? textOf(opening.reply)}`);
    } finally {
      await probe.link.close();
    }
  }
  const [newest, ...older] = visits;
  if (!newest) {
    log.show();
    throw new Failure(
      `${nameOf(target)} speaks neither era of MCP.\n${refusals.join("\n")}`,
      "url" in target ? "Check the address." : "Run the command alone to see what it prints.",
    );
  }
  const isOpen = "url" in target && (await admitsAnyone(target, newest.era, timeoutMs));
  return { visits: [newest, ...older], openUrl: isOpen ? target.url : undefined };
}

function isWelcome({ method, reply }: Exchange): boolean {
  if (method === "initialize") return reply?.result !== undefined;
  const { supportedVersions } = fieldsOf(reply?.result);
  return Array.isArray(supportedVersions) && supportedVersions.includes(MODERN_VERSION);
}

async function explore(
  probe: Probe,
  era: Era,
  hello: JsonObject,
  timeoutMs: number,
): Promise<Omit<Visit, "outlivesStdin">> {
  const capabilities = fieldsOf(hello.capabilities);
  const list = async (capability: string, method: string, member: string): Promise<JsonObject[]> =>
    capabilities[capability] ? readPages(probe, method, member, timeoutMs) : [];
  const catalog = {
    tools: await list("tools", "tools/list", "tools"),
    resources: await list("resources", "resources/list", "resources"),
    resourceTemplates: await list("resources", "resources/templates/list", "resourceTemplates"),
    prompts: await list("prompts", "prompts/list", "prompts"),
  };

  const trials: Visit["trials"] = [];
  for (const trial of capabilities.tools ? planTrials(catalog.tools) : []) {
    const params = { name: trial.name, arguments: trial.arguments };
    const exchange = await probe.request("tools/call", params, timeoutMs);
    trials.push({ ...trial, ...exchange });
    // Later calls would be blamed for this one's crash or hang.
    if (!exchange.reply) break;
  }

  const { exchanges, unasked, noise } = probe;
  return {
    era,
    version: era === "modern" ? MODERN_VERSION : textOf(hello.protocolVersion),
    server: fieldsOf(hello.serverInfo ?? fieldsOf(hello._meta)[SERVER_KEY]),
    instructions: hello.instructions,
    ...catalog,
    trials,
    exchanges,
    unasked,
    noise,
  };
}

async function lingers({ link }: Probe): Promise<boolean> {
  return link instanceof ProcessLink && !(await link.leavesWithin(EXIT_SECONDS * 1000));
}

async function readPages(
  probe: Probe,
  method: string,
  member: string,
  timeoutMs: number,
): Promise<JsonObject[]> {
  const pages: JsonObject[][] = [];
  let cursor: unknown;
  do {
    const { reply } = await probe.request(method, { cursor }, timeoutMs);
    pages.push(objectsIn(fieldsOf(reply?.result)[member]));
    cursor = fieldsOf(reply?.result).nextCursor;
  } while (typeof cursor === "string" && pages.length < MAX_PAGES);
  return pages.flat();
}

async function admitsAnyone(target: UrlTarget, era: Era, timeoutMs: number): Promise<boolean> {
  // Some services take their key in the query.
  const url = new URL(target.url);
  for (const name of target.url.searchParams.keys()) {
    if (isSecretSetting(`_${name}`)) url.searchParams.delete(name);
  }
  if (!target.headers.authorization && url.href === target.url.href) return true;
  const probe = new Probe({ url, headers: {} }, era, new ServerLog());
  try {
    if (!isWelcome(await probe.open(timeoutMs))) return false;
    // Some servers let anyone say hello, and ask for a token from then on.
    return (await probe.request("tools/list", {}, timeoutMs)).reply?.result !== undefined;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  } finally {
    await probe.link.close();
  }
}

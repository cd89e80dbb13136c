import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ReadResourceResult } from "@modelcontextprotocol/client";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import { expandHome } from "@org/mcp-shared/option";
import { decodeText } from "@org/mcp-shared/text";
import { CliError } from "../terminal/errors.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine } from "../terminal/text.ts";
import { resourcePart } from "./content.ts";
import type { Part } from "./models/model.ts";
import { listFromServers, REQUEST_OPTIONS, type Server } from "./servers.ts";

/**
 * Matches `@` only at the start of a word, so an e-mail address is not a mention. Punctuation at
 * the end belongs to the sentence.
 */
const MENTION = /(?<![^\s(`'"])@(?:"([^"]+)"|(\S*[^\s.,;:!?)`'"]))/g;
const SCHEME = /^[a-z][\w+.-]*:\/\//i;
const MAX_LOCAL_MEBIBYTES = 4;

interface Source {
  server: Server;
  uri: string;
}

export function findMentions(question: string): string[] {
  return [
    ...new Set([...question.matchAll(MENTION)].map(([, quoted, bare]) => quoted ?? bare ?? "")),
  ];
}

/** Reads the content of each `@file` and `@scheme://resource` in a question. */
export async function readAttachments(question: string, servers: Server[]): Promise<Part[]> {
  const parts: Part[] = [];
  for (const mention of findMentions(question)) {
    try {
      const contents = await readMention(mention, servers);
      for (const { uri } of contents) printNote(stderrColors.dim(`Attached ${safeLine(uri)}`));
      parts.push(...contents.map(resourcePart));
    } catch (error) {
      const cause = systemCodeOf(error) === "ENOENT" ? "there is no such file." : messageOf(error);
      const reason = `Could not attach @${mention}: ${cause}`;
      if (SCHEME.test(mention) || /\.[a-z]\w*$/i.test(mention)) {
        throw new CliError(
          reason,
          "Nothing was sent. Correct the name, or write \\@ for a plain @.",
        );
      }
      // The word does not look like a file or a URI. Examples are @types/node and @property.
      printNote(
        stderrColors.dim(`@${safeLine(mention)} names no resource, so it is sent as text.`),
      );
    }
  }
  return parts;
}

async function readMention(
  mention: string,
  servers: Server[],
): Promise<ReadResourceResult["contents"]> {
  const sources = await findSources(mention, servers);
  if (sources.length === 0) {
    if (SCHEME.test(mention)) throw new Error("no server has such a resource.");
    return [await readLocal(resolve(expandHome(mention)))];
  }
  const errors: unknown[] = [];
  for (const { server, uri } of sources) {
    try {
      return (await server.client.readResource({ uri }, REQUEST_OPTIONS)).contents;
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

/** Lists where a mention may be read: first as a URI or a path, then as a resource's name. */
async function findSources(mention: string, servers: Server[]): Promise<Source[]> {
  const uri = SCHEME.test(mention) ? mention : pathToFileURL(expandHome(mention)).href;
  const [listed, templates] = await Promise.all([
    listFromServers(
      servers,
      "resources",
      async (client) => (await client.listResources()).resources,
    ),
    listFromServers(
      servers,
      "resources",
      async (client) => (await client.listResourceTemplates()).resourceTemplates,
    ),
  ]);
  const scheme = SCHEME.exec(uri)?.[0] ?? "";
  const direct = [
    ...listed.filter(({ item }) => item.uri === uri),
    ...templates.filter(({ item }) => item.uriTemplate.startsWith(scheme)),
  ].map(({ server }) => ({ server, uri }));
  const named = listed
    .filter(({ item }) => item.name === mention)
    .map(({ server, item }) => ({ server, uri: item.uri }));
  // A name that several resources share is ambiguous, so the name is not used.
  return named.length === 1 ? [...direct, ...named] : direct;
}

/** Runs only when no server offers files, so that a server's sandbox is never bypassed. */
async function readLocal(path: string): Promise<{ uri: string; text: string }> {
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > MAX_LOCAL_MEBIBYTES * 2 ** 20) {
    throw new Error(`it is not a file of up to ${MAX_LOCAL_MEBIBYTES} MiB.`);
  }
  const text = decodeText(await readFile(path));
  if (text.includes("\0")) throw new Error("it is not text.");
  return { uri: pathToFileURL(path).href, text };
}

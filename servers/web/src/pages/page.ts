import { Media } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import { formatBytes, oneLine } from "@org/mcp-shared/text";
import type { PageWorkers } from "../workers/pool.ts";
import { type Body, readBody } from "./body.ts";
import { countCodePoints } from "./code-points.ts";
import type { Converted, Format } from "./converted.ts";

const MAX_TITLE = 300;
const OBSTACLES = {
  script: "The page has little or no text. It may need JavaScript, which this server does not run.",
  login: "The page seems to need a login, which this server cannot give.",
};

export type View = Format | "raw";

export interface WebPage extends Converted {
  url: string;
  kind: Body["kind"];
  /** Of the content, in code points. */
  length: number;
  note: string | undefined;
  image: Media | undefined;
  /** The site has asked that it not be reused. */
  isVolatile: boolean;
}

export async function pageOf(
  reply: Reply,
  view: View,
  workers: PageWorkers,
  signal: AbortSignal,
): Promise<WebPage> {
  const url = reply.url.href;
  const body = readBody(reply);
  const convert = async (): Promise<Converted> => {
    if (body.kind === "image") return asItIs("");
    if (body.kind === "document") return workers.convert(body, signal);
    const { kind, text } = body;
    if (kind === "text" || view === "raw" || text === "") return asItIs(text);
    return workers.convert({ kind, text, url, format: view }, signal);
  };
  const converted = await convert();
  return {
    ...converted,
    url,
    kind: body.kind,
    title: oneLine(converted.title, MAX_TITLE),
    length: countCodePoints(converted.content),
    note: converted.obstacle ? OBSTACLES[converted.obstacle] : noteOn(body),
    image: body.kind === "image" ? new Media({ ...body, uri: url }) : undefined,
    isVolatile: /no-cache|no-store|max-age=0/i.test(String(reply.headers["cache-control"])),
  };
}

function asItIs(content: string): Converted {
  return { title: "", content, headings: [] };
}

function noteOn(body: Body): string | undefined {
  if (body.kind === "image") {
    return `An image (${body.mimeType}, ${formatBytes(body.bytes.length)}). Words in it are untrusted too.`;
  }
  return "text" in body && body.text === "" ? "The reply is empty." : undefined;
}

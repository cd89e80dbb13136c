import { messageOf } from "@org/mcp-shared/errors";
import { isObject, type JsonObject, mapStrings } from "@org/mcp-shared/json";
import { expandHome } from "@org/mcp-shared/option";
import { decodeText } from "@org/mcp-shared/text";
import * as z from "zod";
import { Failure } from "../failure.ts";
import { readConfig } from "../hosts/config-file.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { jsonc } from "../hosts/jsonc.ts";
import { toml } from "../hosts/toml.ts";
import type { Target } from "../target/target.ts";

const EXAMPLE =
  'Write {"mcpServers": {"NAME": {"command": "…", "args": ["…"]}}}, as mcp-cli config claude-code prints.';
const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const words = z.record(z.string(), word);
const local = z.object({
  command: z.string().min(1),
  args: z.array(word).default([]),
  env: words.optional(),
  cwd: z.string().optional(),
});
const remote = z.object({ url: z.url({ protocol: /^https?$/ }), headers: words.default({}) });

const names = z.array(z.string()).optional();
const toolChoice = z.object({
  enabled_tools: names,
  includeTools: names,
  disabled_tools: names,
  excludeTools: names,
  disabledTools: names,
});

/** The entries of any host's config that are not turned off, by name. */
export async function readEntries(path: string): Promise<Array<[string, unknown]>> {
  const bytes = await readConfig(expandHome(path));
  if (!bytes) throw new Failure(`There is no file ${path}.`, EXAMPLE);
  let config: JsonObject;
  try {
    config = (/\.toml$/i.test(path) ? toml : jsonc).parse(decodeText(bytes));
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${messageOf(error)}.`, "Correct the file.");
  }
  const servers = Object.values(HOSTS)
    .map(({ key }) => config[key])
    .find(isObject);
  if (!servers) throw new Failure(`${path} has no "mcpServers".`, EXAMPLE);
  return Object.entries(servers).filter(
    ([, entry]) => !(isObject(entry) && (entry.disabled === true || entry.enabled === false)),
  );
}

/** The server that an entry names, with each `${VARIABLE}` or `${VARIABLE:-default}` filled in. */
export function targetIn(entry: unknown, env: NodeJS.ProcessEnv): Target {
  const fill = (_match: string, name: string, fallback?: string): string => {
    const value = env[name] || (fallback ?? env[name]);
    if (value === undefined) throw new Error(`Its entry needs the variable ${name}.`);
    return value;
  };
  const filled = mapStrings(isObject(entry) ? entry : {}, (text) => text.replace(VARIABLE, fill));
  const url = filled.url ?? filled.serverUrl ?? filled.httpUrl;
  const { data, error } =
    url === undefined ? local.safeParse(filled) : remote.safeParse({ ...filled, url });
  if (!data) {
    throw new Error(`In its entry, "${error.issues[0]?.path.join(".")}" is missing or wrong.`);
  }
  if ("command" in data) return data;
  const target = { url: new URL(data.url), headers: data.headers };
  // Checked here, because fetch would quote the secret in its error.
  if (
    target.url.username ||
    target.url.password ||
    Object.values(data.headers).some((value) => /[^ -~]/.test(value))
  ) {
    throw new Error("Its entry has a password in its URL, or a header that is not plain ASCII.");
  }
  return target;
}

/** Tells whether an entry leaves a tool turned on, in any host's words. */
export function toolFilterIn(entry: unknown): (name: string) => boolean {
  const { data, error } = toolChoice.safeParse(entry);
  if (!data) {
    throw new Error(`In its entry, "${String(error.issues[0]?.path[0])}" is no list of names.`);
  }
  const only = data.enabled_tools ?? data.includeTools;
  const off = [data.disabled_tools, data.excludeTools, data.disabledTools].flat();
  return (name) => (only?.includes(name) ?? true) && !off.includes(name);
}

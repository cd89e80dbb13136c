import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "@org/mcp-shared/json";
import * as z from "zod";
import { type Format, type Path, type Range, splice } from "./format.ts";
import type { Host } from "./hosts.ts";
import { jsonc } from "./jsonc.ts";
import { type Launcher, launcherLength } from "./launcher.ts";
import { toml } from "./toml.ts";

export interface Entry {
  server: string;
  /** The scopes under which a package is this server. */
  scopes: string[];
  launcher: Launcher;
  /** Arguments for the server, which go after those that it has. */
  args: string[];
}

export type Outcome = "added" | "updated" | "unchanged" | "foreign";

const startable = z.looseObject({ command: z.string(), args: z.array(z.string()) });

/** Puts one entry into a config. Throws a `SyntaxError` rather than change anything else in it. */
export function merge(text: string, host: Host, entry: Entry): { text: string; outcome: Outcome } {
  const { server, launcher } = entry;
  const format = { json: jsonc, toml }[host.format];
  const before = format.parse(text);
  const table = Object.hasOwn(before, host.key) ? before[host.key] : {};
  if (!isObject(table)) throw new SyntaxError(`"${host.key}" does not hold servers by name`);

  const checked = (edited: string, value: JsonObject): string => {
    if (means(format, edited, { ...before, [host.key]: { ...table, [server]: value } })) {
      return edited;
    }
    throw new SyntaxError(`"${host.key}" is written twice, or in a form that cannot be added to`);
  };

  if (!Object.hasOwn(table, server)) {
    const added = { ...host.extra, ...launcher, args: [...launcher.args, ...entry.args] };
    return { text: checked(format.add(text, host.key, server, added), added), outcome: "added" };
  }

  const { data: old } = startable.safeParse(table[server]);
  const length = old && launcherLength(old, server, launcher, entry.scopes);
  if (!old || !length) return { text, outcome: "foreign" };

  const own = old.args.slice(length);
  const more = holdsRun(own, entry.args) ? [] : entry.args;
  const updated = { ...old, command: launcher.command, args: [...launcher.args, ...own, ...more] };
  if (isDeepStrictEqual(updated, old)) return { text, outcome: "unchanged" };

  const at = (...path: Path): Range => format.locate(text, [host.key, server, ...path]) ?? [0, 0];
  const end = at("args", old.args.length - 1)[1];
  const edits: Array<[Range, string]> = [
    [at("command"), spell([launcher.command])],
    [at("args", length - 1), spell(launcher.args)],
    [[end, end], more.map((arg) => `, ${spell([arg])}`).join("")],
  ];
  for (let index = 0; index < length - 1; index += 1) {
    // The argument goes with its comma, and a comment after that stays.
    const [start, stop] = at("args", index);
    edits.push([[start, stop + (/^\s*,\s*/.exec(text.slice(stop))?.[0].length ?? 0)], ""]);
  }
  const edited = edits
    .sort(([a], [b]) => b[0] - a[0])
    .reduce((result, [range, replacement]) => splice(result, range, replacement), text);
  return { text: checked(edited, updated), outcome: "updated" };
}

function spell(words: string[]): string {
  return words.map((word) => JSON.stringify(word)).join(", ");
}

function holdsRun(words: string[], run: string[]): boolean {
  return words.some((_, start) => run.every((word, index) => words[start + index] === word));
}

function means(format: Format, text: string, expected: JsonObject): boolean {
  try {
    // Cloned, since a parser may make objects that have no prototype.
    return isDeepStrictEqual(structuredClone(format.parse(text)), structuredClone(expected));
  } catch {
    return false;
  }
}

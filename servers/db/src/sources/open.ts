import { parse } from "node:path";
import { pathValue, ToolError } from "@org/mcp-shared";
import { SqliteEngine } from "../sqlite/engine.ts";
import { RunnerPool } from "../sqlite/pool.ts";
import { Sources } from "./sources.ts";

const NAMED = /^([\p{L}\p{N}_.-]+)=(.+)$/su;

/**
 * Turns `[NAME=]SOURCE` words into sources. No file is opened yet: a host shows a server that
 * exits as a bare failure, while a tool's error can say what is wrong with the path.
 */
export function openSources(words: string[]): Sources {
  const pool = new RunnerPool();
  const paths = new Map<string, string>();
  for (const word of words) {
    const [, given, location = word] = NAMED.exec(word) ?? [];
    if (/^\w{2,}:\/\//.test(location)) {
      throw new ToolError(
        "unsupported",
        `${location} is a URL, and only SQLite files are supported.`,
        {
          hint: "Give the path of a SQLite file.",
        },
      );
    }
    const path = pathValue.parse(location);
    const name = given ?? parse(path).name;
    if (paths.has(name)) {
      throw new ToolError("conflict", `Two sources are called "${name}".`, {
        hint: "Name them yourself, as in: old=2024/shop.db new=2025/shop.db",
      });
    }
    paths.set(name, path);
  }
  const sources = [...paths].map(([name, path]) => ({
    name,
    engine: new SqliteEngine(path, pool),
  }));
  return new Sources(sources, () => pool.releaseIdle());
}

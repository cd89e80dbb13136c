import { appendFile, mkdir } from "node:fs/promises";
import { join, parse } from "node:path";
import { messageOf, pathValue, type Setup, ToolError } from "@org/mcp-shared";
import { isDataSource, type Origin } from "../files/find.ts";
import { Mirror } from "../files/mirror.ts";
import { parseAddress } from "../remote/address.ts";
import { SqliteEngine } from "../sqlite/engine.ts";
import { RunnerPool } from "../sqlite/runner.ts";
import type { Engine } from "./engine.ts";
import { type Source, Sources } from "./sources.ts";

type SourceSetup = Setup<{ sources: string[]; write: boolean }>;

interface Word {
  name: string | undefined;
  location: string;
}

const NAMED = /^([\p{L}\p{N}_.-]+)=(.+)$/su;
const URL_START = /^[\w+:]{2,}:\/\//;

/**
 * Turns `[NAME=]SOURCE` words into sources. Nothing is opened yet: a host shows a server that
 * exits as a bare failure, while a tool's error can say what is wrong with the path.
 */
export function openSources(setup: SourceSetup): Sources {
  const pool = new RunnerPool();
  setup.onClose(() => pool.close());
  const words = setup.options.sources.map(parseWord);
  if (words.length === 0) return new Sources([scratchSource(setup.options.stateDir, pool)]);
  const sources: Source[] = [];
  const origins: Origin[] = [];
  for (const word of words) {
    const path = URL_START.test(word.location) ? undefined : pathValue.parse(word.location);
    if (path === undefined) sources.push(remoteSource(word, setup));
    else if (isDataSource(path)) origins.push({ name: word.name, path });
    else sources.push(sqliteSource(word, setup.options.write, pool));
  }
  if (origins.length > 0) sources.push(filesSource(origins, setup, pool));
  return new Sources(sources);
}

function filesSource(origins: Origin[], { onClose }: SourceSetup, pool: RunnerPool): Source {
  const mirror = new Mirror(origins, pool);
  onClose(() => mirror.close());
  return { name: "files", writable: false, open: () => mirror.refresh() };
}

function parseWord(word: string): Word {
  const [, name, location = word] = NAMED.exec(word) ?? [];
  return { name, location };
}

function sqliteSource({ name, location }: Word, writable: boolean, pool: RunnerPool): Source {
  const path = pathValue.parse(location);
  const engine = new SqliteEngine(path, pool);
  return { name: name ?? parse(path).name, writable, open: async () => engine };
}

function remoteSource(
  { name, location }: Word,
  { options, secrets, onClose }: SourceSetup,
): Source {
  const address = parseAddress(location, process.env);
  secrets.add(address.password ?? "");
  const load = async (): Promise<Engine> => {
    const { createEngine } = await (address.kind === "postgres"
      ? import("../postgres/engine.ts")
      : import("../mysql/engine.ts"));
    return createEngine({ address, timeoutSeconds: options.timeout, onClose });
  };
  let engine: Promise<Engine> | undefined;
  return {
    name: name ?? address.database ?? address.kind,
    writable: options.write,
    open: () => (engine ??= load()),
  };
}

function scratchSource(stateDir: string, pool: RunnerPool): Source {
  const path = join(stateDir, "scratch.db");
  const engine = new SqliteEngine(path, pool);
  return {
    name: "scratch",
    writable: true,
    async open(): Promise<Engine> {
      try {
        await mkdir(stateDir, { recursive: true, mode: 0o700 });
        // An empty file is an empty database.
        await appendFile(path, "", { mode: 0o600 });
        return engine;
      } catch (error) {
        const message = `The scratch database cannot be created: ${messageOf(error)}.`;
        throw new ToolError("permission_denied", message, {
          hint: "Ask the user to name a database, or a writable --state-dir, in the server's arguments.",
        });
      }
    },
  };
}

import { appendFile, mkdir } from "node:fs/promises";
import { join, parse } from "node:path";
import { messageOf, pathValue, ToolError } from "@org/mcp-shared";
import {
  type DatabaseAdapter,
  type Engine,
  type EngineSetup,
  isUrl,
  type Source,
} from "../../engine/engine.ts";
import { SqliteEngine } from "./engine.ts";
import { sharedRunnerPool } from "./runner.ts";

/** A SQLite file can have any name, so this adapter accepts every path. */
export const sqliteAdapter: DatabaseAdapter = {
  accepts: (location) => !isUrl(location),
  createSource({ name, location }, setup): Source {
    const path = pathValue.parse(location);
    const engine = new SqliteEngine(path, sharedRunnerPool(setup));
    return {
      name: name ?? parse(path).name,
      writable: setup.options.write,
      open: async () => engine,
    };
  },
};

/** The scratch database is in the state folder, is created on first use, and is always writable. */
export function createScratchSource(setup: EngineSetup): Source {
  const { stateDir } = setup.options;
  const path = join(stateDir, "scratch.db");
  const engine = new SqliteEngine(path, sharedRunnerPool(setup));
  return {
    name: "scratch",
    writable: true,
    async open(): Promise<Engine> {
      try {
        await mkdir(stateDir, { recursive: true, mode: 0o700 });
        // SQLite treats an empty file as an empty database.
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

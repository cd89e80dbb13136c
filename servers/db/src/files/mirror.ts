import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, ToolError } from "@org/mcp-shared";
import type { RunnerPool } from "../sqlite/runner.ts";
import { createCopyFolder, removeCopyFolder } from "./copy.ts";
import { FilesEngine, type Reading } from "./engine.ts";
import { type DataFile, findFiles, type Origin } from "./find.ts";
import type { Load, Loaded } from "./messages.ts";

/** Keeps a temporary SQLite database equal to the user's data files. */
export class Mirror {
  readonly #origins: readonly Origin[];
  readonly #pool: RunnerPool;
  readonly #readings = new Map<string, Reading>();
  readonly #closing = new AbortController();
  #folder: string | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<FilesEngine> | undefined;

  constructor(origins: readonly Origin[], pool: RunnerPool) {
    this.#origins = origins;
    this.#pool = pool;
  }

  /**
   * An engine over the files as they are now. Loading takes no call's signal: a huge file may
   * outlast one call, and the next should not start over.
   */
  refresh(): Promise<FilesEngine> {
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.#catchUp();
    });
    this.#running = this.#queued.catch(() => undefined);
    return this.#queued;
  }

  async close(): Promise<void> {
    this.#closing.abort(new ToolError("timeout", "The server is shutting down."));
    await this.#running;
    if (this.#folder) await removeCopyFolder(this.#folder);
  }

  async #catchUp(): Promise<FilesEngine> {
    const { files, errors } = await findFiles(this.#origins);
    const database = await this.#database();
    const present = new Map(files.map((file) => [file.path, file.name]));
    for (const [path, { file, tables }] of this.#readings) {
      if (present.get(path) === file.name) continue;
      await this.#load({ database, stale: tables.map(({ name }) => name) });
      this.#readings.delete(path);
    }
    for (const file of files) {
      const known = this.#readings.get(file.path);
      if (known?.file.version === file.version) continue;
      const stale = known?.tables.map(({ name }) => name) ?? [];
      this.#readings.set(file.path, await this.#read(file, { database, stale }));
    }

    const readings = [...this.#readings.values()];
    const faults = [...errors, ...readings.flatMap(({ error }) => error ?? [])];
    if (readings.some(({ tables }) => tables.length > 0)) {
      return new FilesEngine(database, this.#pool, readings, faults);
    }
    const places = this.#origins.map(({ path }) => path).join(", ");
    throw (
      faults[0] ??
      new ToolError(
        "not_found",
        `There is no CSV, TSV, JSON, JSON Lines or XLSX file in ${places}.`,
        { hint: "Ask the user to check the folder. A SQLite file is named by its own path." },
      )
    );
  }

  async #read(file: DataFile, job: Load): Promise<Reading> {
    try {
      const { tables, error } = await this.#load({ ...job, file });
      return { file, tables, error: error && new ToolError(error.code, error.message, error) };
    } catch (error) {
      if (!(error instanceof ToolError) || error.code !== "too_large") throw error;
      // The child was ended for its memory, and that rolled the drop back too.
      await this.#load(job);
      const hint = "Ask the user to save it as CSV or JSON Lines, which are streamed.";
      return {
        file,
        tables: [],
        error: new ToolError("too_large", `${file.path} needs too much memory to read.`, { hint }),
      };
    }
  }

  async #load(job: Load): Promise<Loaded> {
    const { member, release } = await this.#pool.lease(this.#closing.signal);
    try {
      const outcome = await member.run({ kind: "load", ...job });
      if ("failure" in outcome) throw cannotCopy(outcome.failure.message);
      return outcome.loaded ?? { tables: [] };
    } finally {
      release();
    }
  }

  /** A system may clear its temporary folder under a server that runs for days. */
  async #database(): Promise<string> {
    if (!this.#folder || !existsSync(join(this.#folder, "files.db"))) {
      if (this.#folder) await removeCopyFolder(this.#folder);
      this.#readings.clear();
      this.#folder = await createCopyFolder().catch((error: unknown) => {
        throw cannotCopy(messageOf(error));
      });
    }
    return join(this.#folder, "files.db");
  }
}

function cannotCopy(cause: string): ToolError {
  return new ToolError(
    "upstream_unavailable",
    `The data files could not be copied into a temporary database: ${cause}.`,
    { hint: "Ask the user to check that the temporary folder (TMPDIR) is writable and has room." },
  );
}

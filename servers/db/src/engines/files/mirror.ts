import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import type { ImportRequest, ImportResult } from "../sqlite/messages.ts";
import type { RunnerPool } from "../sqlite/runner.ts";
import { type DataFile, type DataPath, discoverFiles } from "./discover.ts";
import { FilesEngine, type LoadedFile } from "./engine.ts";

const TEMP_FOLDER_PREFIX = "mcp-db-files-";

/** Keeps a temporary SQLite database in sync with the user's data files. */
export class Mirror {
  readonly #dataPaths: readonly DataPath[];
  readonly #pool: RunnerPool;
  readonly #loadedFiles = new Map<string, LoadedFile>();
  readonly #closing = new AbortController();
  #folder: string | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<FilesEngine> | undefined;

  constructor(dataPaths: readonly DataPath[], pool: RunnerPool) {
    this.#dataPaths = dataPaths;
    this.#pool = pool;
  }

  /**
   * Loads what has changed, and returns an engine for the current files. The method takes no
   * signal, because a huge file may outlast one call, and the next call should not start over.
   */
  refresh(): Promise<FilesEngine> {
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.#sync();
    });
    this.#running = this.#queued.catch(() => undefined);
    return this.#queued;
  }

  async close(): Promise<void> {
    this.#closing.abort(new ToolError("timeout", "The server is shutting down."));
    await this.#running;
    if (this.#folder) await removeTempFolder(this.#folder);
  }

  async #sync(): Promise<FilesEngine> {
    const { files, errors } = await discoverFiles(this.#dataPaths);
    const database = await this.#databasePath();
    const present = new Map(files.map((file) => [file.path, file.name]));
    for (const [path, { file, tables }] of this.#loadedFiles) {
      if (present.get(path) === file.name) continue;
      await this.#runImport({ database, staleTables: tables.map(({ name }) => name) });
      this.#loadedFiles.delete(path);
    }
    for (const file of files) {
      const known = this.#loadedFiles.get(file.path);
      if (known?.file.version === file.version) continue;
      const staleTables = known?.tables.map(({ name }) => name) ?? [];
      this.#loadedFiles.set(file.path, await this.#loadFile(file, { database, staleTables }));
    }

    const loadedFiles = [...this.#loadedFiles.values()];
    const loadErrors = [...errors, ...loadedFiles.flatMap(({ error }) => error ?? [])];
    if (loadedFiles.some(({ tables }) => tables.length > 0)) {
      return new FilesEngine(database, this.#pool, loadedFiles, loadErrors);
    }
    const paths = this.#dataPaths.map(({ path }) => path).join(", ");
    throw (
      loadErrors[0] ??
      new ToolError(
        "not_found",
        `There is no CSV, TSV, JSON, JSON Lines, XLSX, XLS or ODS file in ${paths}.`,
        { hint: "Ask the user to check the folder. A SQLite file is named by its own path." },
      )
    );
  }

  async #loadFile(file: DataFile, job: ImportRequest): Promise<LoadedFile> {
    try {
      const { tables, error } = await this.#runImport({ ...job, file });
      return { file, tables, error: error && new ToolError(error.code, error.message, error) };
    } catch (error) {
      if (!(error instanceof ToolError) || error.code !== "too_large") throw error;
      // The child was killed for using too much memory, which also rolled back the drop of the old
      // tables.
      await this.#runImport(job);
      const hint = "Ask the user to save it as CSV or JSON Lines, which are streamed.";
      return {
        file,
        tables: [],
        error: new ToolError("too_large", `${file.path} needs too much memory to read.`, { hint }),
      };
    }
  }

  async #runImport(job: ImportRequest): Promise<ImportResult> {
    const { member, release } = await this.#pool.lease(this.#closing.signal);
    try {
      const outcome = await member.run({ kind: "import", ...job });
      if ("failure" in outcome) throw copyFailedError(outcome.failure.message);
      return outcome.imported ?? { tables: [] };
    } finally {
      release();
    }
  }

  /** Returns the database's path. The folder is created again if the system has cleared it. */
  async #databasePath(): Promise<string> {
    if (!this.#folder || !existsSync(join(this.#folder, "files.db"))) {
      if (this.#folder) await removeTempFolder(this.#folder);
      this.#loadedFiles.clear();
      this.#folder = await createTempFolder().catch((error: unknown) => {
        throw copyFailedError(messageOf(error));
      });
    }
    return join(this.#folder, "files.db");
  }
}

function copyFailedError(cause: string): ToolError {
  return new ToolError(
    "upstream_unavailable",
    `The data files could not be copied into a temporary database: ${cause}.`,
    { hint: "Ask the user to check that the temporary folder (TMPDIR) is writable and has room." },
  );
}

/** Creates a private folder for the database, and removes the folders that killed servers left. */
async function createTempFolder(): Promise<string> {
  for (const name of await readdir(tmpdir())) {
    const ownerPid =
      name.startsWith(TEMP_FOLDER_PREFIX) &&
      Number.parseInt(name.slice(TEMP_FOLDER_PREFIX.length), 10);
    // The removal fails for another user's folder, which does no harm.
    if (ownerPid && hasExited(ownerPid)) {
      await removeTempFolder(join(tmpdir(), name)).catch(() => undefined);
    }
  }
  return mkdtemp(join(tmpdir(), `${TEMP_FOLDER_PREFIX}${process.pid}-`));
}

function removeTempFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

function hasExited(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === "ESRCH";
  }
}

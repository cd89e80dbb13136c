import { randomUUID } from "node:crypto";
import { constants, copyFile, link, lstat, mkdir, realpath, rm, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { expandHome, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";

const MAX_BYTES = 4 * 1024 ** 3;

/** The only folder that exports are written to. An export never replaces a file. */
export class ExportFolder {
  readonly #path: string;
  readonly #tempFiles = new Set<string>();

  constructor(path: string) {
    this.#path = path;
  }

  /** Writes a new file, which appears whole or not at all. */
  async save(
    name: string,
    content: AsyncIterable<string | Buffer>,
    signal: AbortSignal,
  ): Promise<{ path: string; bytes: number }> {
    let bytes = 0;
    async function* counted(): AsyncGenerator<string | Buffer> {
      for await (const chunk of content) {
        bytes += Buffer.byteLength(chunk);
        if (bytes > MAX_BYTES) {
          throw new ToolError(
            "too_large",
            `An export may have ${formatBytes(MAX_BYTES)} at most.`,
            { hint: "Export it in parts." },
          );
        }
        yield chunk;
      }
    }

    let tempFile: string | undefined;
    try {
      const path = await this.#resolvePath(name);
      tempFile = join(dirname(path), `.${randomUUID()}.part`);
      this.#tempFiles.add(tempFile);
      await writeFile(tempFile, counted(), { flag: "wx", signal });
      // Unlike a rename, a link and this copy fail if the name now exists. The copy is for FAT,
      // which has no links.
      await link(tempFile, path).catch(() =>
        copyFile(String(tempFile), path, constants.COPYFILE_EXCL),
      );
      return { path, bytes };
    } catch (error) {
      signal.throwIfAborted();
      throw toWriteError(error, name);
    } finally {
      if (tempFile) await this.#discard(tempFile);
    }
  }

  /** Removes temporary files, because the process may exit before a stopped export has done so. */
  async close(): Promise<void> {
    await Promise.all([...this.#tempFiles].map((tempFile) => this.#discard(tempFile)));
  }

  async #discard(tempFile: string): Promise<void> {
    await rm(tempFile, { force: true });
    this.#tempFiles.delete(tempFile);
  }

  /**
   * Returns the path for `name`. Refuses a path outside the folder, behind a link, or already in
   * use.
   */
  async #resolvePath(name: string): Promise<string> {
    const relativePath = relative(this.#path, resolve(this.#path, expandHome(name)));
    if (relativePath.split(sep)[0] === ".." || isAbsolute(relativePath)) {
      throw this.#outsideError(name);
    }
    await mkdir(this.#path, { recursive: true, mode: 0o700 });
    let folder = await realpath(this.#path);
    for (const part of dirname(relativePath).split(sep)) {
      folder = join(folder, part);
      await mkdir(folder, { recursive: true });
      if ((await lstat(folder)).isSymbolicLink()) throw this.#outsideError(name);
    }
    const path = join(folder, basename(relativePath));
    if (await lstat(path).catch(() => undefined)) throw alreadyExistsError(name);
    return path;
  }

  #outsideError(name: string): ToolError {
    return new ToolError(
      "permission_denied",
      `${name} is outside the export folder, ${this.#path}, or behind a link.`,
      { hint: "Give a plain file name, or ask the user to set --export-dir." },
    );
  }
}

function alreadyExistsError(name: string): ToolError {
  return new ToolError(
    "already_exists",
    `${name} already exists, and an export never replaces a file.`,
    { hint: "Choose another name." },
  );
}

function toWriteError(error: unknown, name: string): unknown {
  if (error instanceof ToolError || !systemCodeOf(error)) return error;
  return new ToolError("permission_denied", `${name} cannot be written: ${messageOf(error)}.`, {
    hint: "Choose another name, or ask the user to check that --export-dir is writable and has room.",
  });
}

import { randomUUID } from "node:crypto";
import { constants, copyFile, link, lstat, mkdir, realpath, rm, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { expandHome, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";

const MAX_BYTES = 4 * 1024 ** 3;

/** The one place where exports may go. Nothing in it is ever replaced. */
export class ExportFolder {
  readonly #path: string;
  readonly #drafts = new Set<string>();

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
      for await (const piece of content) {
        bytes += Buffer.byteLength(piece);
        if (bytes > MAX_BYTES) {
          throw new ToolError(
            "too_large",
            `An export may have ${formatBytes(MAX_BYTES)} at most.`,
            { hint: "Export it in parts." },
          );
        }
        yield piece;
      }
    }

    let draft: string | undefined;
    try {
      const path = await this.#placeFor(name);
      draft = join(dirname(path), `.${randomUUID()}.part`);
      this.#drafts.add(draft);
      await writeFile(draft, counted(), { flag: "wx", signal });
      // Unlike a rename, both fail if the name has been taken meanwhile. FAT has no links.
      await link(draft, path).catch(() => copyFile(String(draft), path, constants.COPYFILE_EXCL));
      return { path, bytes };
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, name);
    } finally {
      if (draft) await this.#discard(draft);
    }
  }

  /** The process may exit before a stopped export has tidied up after itself. */
  async close(): Promise<void> {
    await Promise.all([...this.#drafts].map((draft) => this.#discard(draft)));
  }

  async #discard(draft: string): Promise<void> {
    await rm(draft, { force: true });
    this.#drafts.delete(draft);
  }

  async #placeFor(name: string): Promise<string> {
    const inside = relative(this.#path, resolve(this.#path, expandHome(name)));
    if (inside.split(sep)[0] === ".." || isAbsolute(inside)) throw this.#outside(name);
    await mkdir(this.#path, { recursive: true, mode: 0o700 });
    let folder = await realpath(this.#path);
    for (const part of dirname(inside).split(sep)) {
      folder = join(folder, part);
      await mkdir(folder, { recursive: true });
      if ((await lstat(folder)).isSymbolicLink()) throw this.#outside(name);
    }
    const path = join(folder, basename(inside));
    if (await lstat(path).catch(() => undefined)) throw taken(name);
    return path;
  }

  #outside(name: string): ToolError {
    return new ToolError(
      "permission_denied",
      `${name} is outside the export folder, ${this.#path}, or behind a link.`,
      { hint: "Give a plain file name, or ask the user to set --export-dir." },
    );
  }
}

function taken(name: string): ToolError {
  return new ToolError(
    "already_exists",
    `${name} already exists, and an export never replaces a file.`,
    { hint: "Choose another name." },
  );
}

function explain(error: unknown, name: string): unknown {
  if (error instanceof ToolError || !systemCodeOf(error)) return error;
  return new ToolError("permission_denied", `${name} cannot be written: ${messageOf(error)}.`, {
    hint: "Choose another name, or ask the user to check that --export-dir is writable and has room.",
  });
}

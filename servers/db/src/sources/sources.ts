import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "@org/mcp-shared";
import type { Engine, Source } from "../engine/engine.ts";
import { UnknownNameError } from "../sql/errors.ts";
import { findByName, findSourceWithTable, findTable } from "./tables.ts";

/** The search for a hint waits this long for the other sources. */
const HINT_WAIT_MS = 3000;

export interface OpenSource extends Omit<Source, "open"> {
  engine: Engine;
  /**
   * Throws `error`. If the error is about a table that another source has, the hint names that
   * source.
   */
  rethrowWithHint(error: unknown): Promise<never>;
}

/** The databases that the server was started with, by name. */
export class Sources {
  readonly #sources: readonly Source[];

  constructor(sources: readonly Source[]) {
    const duplicate = sources.find(
      ({ name }, index) => sources.findIndex((other) => other.name === name) !== index,
    );
    if (duplicate) {
      throw new ToolError("conflict", `Two sources are called "${duplicate.name}".`, {
        hint: "Name them yourself, as in: old=2024/shop.db new=2025/shop.db",
      });
    }
    this.#sources = sources;
  }

  get names(): string[] {
    return this.#sources.map(({ name }) => name);
  }

  /** Returns the named source, or all sources if no name is given. */
  select(name: string | undefined): readonly Source[] {
    if (name === undefined) return this.#sources;
    const source = findByName(this.#sources, name);
    if (source) return [source];
    throw new ToolError("not_found", `There is no source "${name}".`, { hint: this.#sourceHint });
  }

  /** Opens the named source. The name may be left out if there is only one source. */
  async open(name: string | undefined, signal: AbortSignal): Promise<OpenSource> {
    const [source, another] = this.select(name);
    if (!source || another) {
      throw new ToolError(
        "invalid_arguments",
        'There are several sources, so "source" is required.',
        { hint: this.#sourceHint },
      );
    }
    return {
      name: source.name,
      writable: source.writable,
      engine: await source.open(signal),
      rethrowWithHint: (error): Promise<never> => this.#rethrowWithHint(error, source, signal),
    };
  }

  /** Like {@link open}, but the name may also be left out if only one source has `table`. */
  async openFor(table: string, name: string | undefined, signal: AbortSignal): Promise<OpenSource> {
    const mustSearch = name === undefined && this.#sources.length > 1;
    return this.open(
      mustSearch ? await findSourceWithTable(table, this.#sources, signal) : name,
      signal,
    );
  }

  async #rethrowWithHint(error: unknown, selected: Source, signal: AbortSignal): Promise<never> {
    if (
      !(error instanceof UnknownNameError) ||
      error.kind !== "table" ||
      this.#sources.length === 1
    ) {
      throw error;
    }
    const owners = await listSourcesWithTable(error.identifier, this.#sources, signal);
    if (owners.length === 0 || owners.includes(selected.name)) throw error;
    throw new ToolError(error.code, error.message, {
      hint: `"${error.identifier}" is in ${owners.join(" and ")}. Set "source" to that; one statement cannot span sources.`,
    });
  }

  get #sourceHint(): string {
    return `Set "source" to one of: ${this.names.join(", ")}.`;
  }
}

/** Returns the names of the sources that have `table`. A slow or broken source is skipped. */
async function listSourcesWithTable(
  table: string,
  sources: readonly Source[],
  signal: AbortSignal,
): Promise<string[]> {
  const owners = sources.map(({ name, open }) =>
    Promise.race([
      open(signal)
        .then((engine) => engine.listTables(signal))
        .then((tables) => (findTable(tables, table) ? [name] : []))
        .catch(() => []),
      sleep(HINT_WAIT_MS, [], { ref: false }),
    ]),
  );
  return (await Promise.all(owners)).flat();
}

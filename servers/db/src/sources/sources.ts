import { nearest, ToolError } from "@org/mcp-shared";
import type { Engine, TableSummary } from "./engine.ts";

export interface Source {
  name: string;
  engine: Engine;
}

/** The databases that the server was started with, by name. */
export class Sources {
  readonly #sources: readonly Source[];
  readonly close: () => void;

  constructor(sources: readonly Source[], close: () => void) {
    this.#sources = sources;
    this.close = close;
  }

  get names(): string[] {
    return this.#sources.map(({ name }) => name);
  }

  /** The named source, or all of them. */
  select(name: string | undefined): readonly Source[] {
    if (this.#sources.length === 0) {
      throw new ToolError("not_configured", "The server was started with no database.", {
        hint: "Ask the user to add the path of a SQLite file to the server's arguments.",
      });
    }
    if (name === undefined) return this.#sources;
    const source = findByName(this.#sources, name);
    if (source) return [source];
    throw new ToolError("not_found", `There is no source "${name}".`, { hint: this.#choices });
  }

  /** The named source. The name may be left out if there is only one. */
  get(name: string | undefined): Source {
    const [source, another] = this.select(name);
    if (source && !another) return source;
    throw new ToolError(
      "invalid_arguments",
      'There are several sources, so "source" is required.',
      {
        hint: this.#choices,
      },
    );
  }

  get #choices(): string {
    return `Set "source" to one of: ${this.names.join(", ")}.`;
  }
}

/** A table by its name in any letter case. An unknown name is answered with the nearest. */
export async function findTable(
  source: Source,
  name: string,
  signal: AbortSignal,
): Promise<TableSummary> {
  const tables = await source.engine.listTables(signal);
  const table = findByName(tables, name);
  if (table) return table;
  const meant = nearest(
    name,
    tables.map((candidate) => candidate.name),
  );
  throw new ToolError("not_found", `There is no table "${name}" in ${source.name}.`, {
    hint: meant
      ? `The nearest is "${meant}". Call list_tables to see them all.`
      : "This source has no tables.",
  });
}

function findByName<Item extends { name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  return (
    items.find((item) => item.name === name) ??
    items.find((item) => item.name.toLowerCase() === name.toLowerCase())
  );
}

import { nearest, ToolError } from "@org/mcp-shared";
import type { Engine, Table, TableSummary } from "./engine.ts";

export interface Source {
  name: string;
  /** Whether `execute` may change it. */
  writable: boolean;
  /** Called for every use, so that a source can load its driver late or refresh its data. */
  open(signal: AbortSignal): Promise<Engine>;
}

export interface OpenSource extends Omit<Source, "open"> {
  engine: Engine;
}

/** The databases that the server was started with, by name. */
export class Sources {
  readonly #sources: readonly Source[];

  constructor(sources: readonly Source[]) {
    const repeated = sources.find(
      ({ name }, index) => sources.findIndex((other) => other.name === name) !== index,
    );
    if (repeated) {
      throw new ToolError("conflict", `Two sources are called "${repeated.name}".`, {
        hint: "Name them yourself, as in: old=2024/shop.db new=2025/shop.db",
      });
    }
    this.#sources = sources;
  }

  get names(): string[] {
    return this.#sources.map(({ name }) => name);
  }

  /** The named source, or all of them. */
  select(name: string | undefined): readonly Source[] {
    if (name === undefined) return this.#sources;
    const source = findByName(this.#sources, name);
    if (source) return [source];
    throw new ToolError("not_found", `There is no source "${name}".`, { hint: this.#choices });
  }

  /** The named source. The name may be left out if there is only one. */
  async open(name: string | undefined, signal: AbortSignal): Promise<OpenSource> {
    const [source, another] = this.select(name);
    if (source && !another) {
      return { name: source.name, writable: source.writable, engine: await source.open(signal) };
    }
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
export async function describeOne(
  source: OpenSource,
  name: string,
  signal: AbortSignal,
): Promise<Table> {
  const found = await findTable(source, name, signal);
  const [table] = await source.engine.describeTables([found], signal);
  return table ?? { ...found, columns: [], foreignKeys: [], indexes: [] };
}

async function findTable(
  source: OpenSource,
  name: string,
  signal: AbortSignal,
): Promise<TableSummary> {
  const tables = await source.engine.listTables(signal);
  const table = findByName(tables, name) ?? findBySqlName(tables, name);
  if (table) return table;
  const fault = source.engine.whyMissing(name);
  if (fault) throw fault;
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

/** Finds `public.orders`, `"Orders"`, and a bare name that only one schema has. */
function findBySqlName(tables: readonly TableSummary[], name: string): TableSummary | undefined {
  const plain = (text: string): string => `.${text.replace(/["`]/g, "").toLowerCase()}`;
  const [table, another] = tables.filter(({ sqlName }) => plain(sqlName).endsWith(plain(name)));
  return another ? undefined : table;
}

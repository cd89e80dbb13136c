// Finds a table by the name that a caller wrote.
import { nearest, ToolError } from "@org/mcp-shared";
import { UnknownName } from "../sql/refusals.ts";
import type { Table, TableSummary } from "./engine.ts";
import { listAllTables } from "./list.ts";
import type { OpenSource, Source } from "./sources.ts";

/** A table by its name in any letter case. An unknown name is answered with the nearest. */
export async function describeOne(
  { name: source, engine, pointElsewhere }: OpenSource,
  name: string,
  signal: AbortSignal,
): Promise<Table> {
  const tables = await engine.listTables(signal);
  const found = findTable(tables, name);
  const [table] = await engine.describeTables(found ? [found] : [], signal);
  if (table) return table;
  return pointElsewhere(engine.whyMissing(name) ?? noSuchTable(name, source, tables));
}

/** The only one of `sources` that has a table. */
export async function soleOwnerOf(
  name: string,
  sources: readonly Source[],
  signal: AbortSignal,
): Promise<string> {
  const { tables, errors } = await listAllTables(sources, signal);
  const owners = sources
    .map((source) => source.name)
    .filter((owner) =>
      findTable(
        tables.filter(({ source }) => source === owner),
        name,
      ),
    );
  const [owner, another] = owners;
  if (owner === undefined) {
    throw noSuchTable(
      name,
      errors.length > 0 ? "what can be read of the sources" : "any source",
      tables,
    );
  }
  if (another === undefined) return owner;
  throw new ToolError("invalid_arguments", `Several sources have a table "${name}".`, {
    hint: `Set "source" to one of: ${owners.join(", ")}.`,
  });
}

/** Also finds `public.orders`, `"Orders"`, and a bare name that only one schema has. */
export function findTable(tables: readonly TableSummary[], name: string): TableSummary | undefined {
  const plain = (text: string): string => `.${text.replace(/["`]/g, "").toLowerCase()}`;
  const [table, another] = tables.filter(({ sqlName }) => plain(sqlName).endsWith(plain(name)));
  return findByName(tables, name) ?? (another ? undefined : table);
}

export function findByName<Item extends { name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  return (
    items.find((item) => item.name === name) ??
    items.find((item) => item.name.toLowerCase() === name.toLowerCase())
  );
}

function noSuchTable(name: string, place: string, tables: readonly TableSummary[]): ToolError {
  const meant = nearest(
    name,
    tables.map((table) => table.name),
  );
  return new UnknownName(`There is no table "${name}" in ${place}.`, "table", name, {
    code: "not_found",
    hint: meant
      ? `The nearest is "${meant}". Call list_tables to see them all.`
      : "There are no tables.",
  });
}

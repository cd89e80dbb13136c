import type { Statement, TableSummary } from "../sources/engine.ts";
import type { Catalog } from "../sql/dialect.ts";

const USERS_OWN = String.raw`name NOT LIKE 'sqlite\_%' ESCAPE '\'`;

/** In `sql`, the parameter is a JSON list of the tables' names. */
const about =
  (sql: string) =>
  (tables: readonly TableSummary[]): Statement => ({
    sql,
    params: [JSON.stringify(tables.map(({ name }) => name))],
  });

export const sqliteCatalog: Catalog = {
  // Shadow tables are the inner storage of full-text and R-tree indexes.
  tables: `
    SELECT name, iif(type = 'view', 'view', 'table'), NULL, format('"%w"', name) FROM pragma_table_list
    WHERE schema = 'main' AND type <> 'shadow' AND ${USERS_OWN} ORDER BY name COLLATE NOCASE`,

  // A key with no index of its own is the rowid, which is never null though SQLite does not say so.
  columns: about(`
    SELECT t.value, c.name, iif(c.type = '', 'ANY', c.type),
      NOT (c."notnull" OR (pk AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.value) WHERE origin = 'pk'))),
      pk, dflt_value, NULL
    FROM json_each(?) AS t, pragma_table_xinfo(t.value) AS c WHERE hidden <> 1 ORDER BY t.key, cid`),

  // A reference that names no columns means the parent's primary key.
  foreignKeys: about(`
    SELECT t.value, link.id, "from", "table",
      coalesce("to", (SELECT name FROM pragma_table_info(link."table") WHERE pk = link.seq + 1), '?')
    FROM json_each(?) AS t, pragma_foreign_key_list(t.value) AS link ORDER BY t.key, link.id DESC, seq`),

  indexes: about(`
    SELECT t.value, list.name, list."unique", coalesce(part.name, '(expression)')
    FROM json_each(?) AS t, pragma_index_list(t.value) AS list, pragma_index_info(list.name) AS part
    ORDER BY t.key, list.name, seqno`),

  definitions: {
    stored: `
      SELECT sql FROM sqlite_schema
      WHERE sql IS NOT NULL AND ${USERS_OWN}
        AND tbl_name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
      ORDER BY rowid`,
  },
};

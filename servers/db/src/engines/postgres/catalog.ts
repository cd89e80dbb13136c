import type { Catalog } from "../../engine/dialect.ts";
import type { TableSummary } from "../../engine/schema.ts";
import type { Statement } from "../../sql/parameters.ts";

/**
 * Names each table as a query would: with its schema only if that schema is off the search path.
 */
const NAMED_TABLES = `named AS (
  SELECT c.oid, relkind, relispartition, nspname, relname,
    CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || relname END AS name
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND nspname !~ '^pg_' AND nspname <> 'information_schema')`;

/**
 * Builds a catalog query. In `sql`, the relation `t` holds the oid and name of each chosen table.
 */
const forTables =
  (sql: string) =>
  (tables: readonly TableSummary[]): Statement => ({
    sql: `WITH t AS (SELECT to_regclass(value)::oid AS oid, key AS name FROM json_each_text($1)) ${sql}`,
    params: [
      JSON.stringify(Object.fromEntries(tables.map(({ name, sqlName }) => [name, sqlName]))),
    ],
  });

export const postgresCatalog: Catalog = {
  tables: `WITH ${NAMED_TABLES}
    SELECT name, CASE relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'table' END,
      obj_description(oid, 'pg_class'), format('%I.%I', nspname, relname)
    FROM named WHERE NOT relispartition AND has_schema_privilege(nspname, 'USAGE')
    ORDER BY name <> relname::text, lower(name) COLLATE "C", name`,

  columns: forTables(`
    SELECT t.name, attname, format_type(atttypid, atttypmod), NOT attnotnull,
      EXISTS (SELECT FROM pg_index WHERE indrelid = t.oid AND indisprimary
        AND attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1])),
      CASE WHEN attgenerated = '' THEN pg_get_expr(adbin, adrelid) END, col_description(t.oid, attnum)
    FROM t JOIN pg_attribute ON attrelid = t.oid
      LEFT JOIN pg_attrdef ON adrelid = t.oid AND adnum = attnum
    WHERE attnum > 0 AND NOT attisdropped ORDER BY attnum`),

  foreignKeys: forTables(`, ${NAMED_TABLES}
    SELECT t.name, conname, own.attname, parent.name, other.attname
    FROM t JOIN pg_constraint ON conrelid = t.oid AND contype = 'f' AND conparentid = 0
      JOIN named parent ON parent.oid = confrelid
      CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS pair (own_number, other_number, place)
      JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = own_number
      JOIN pg_attribute other ON other.attrelid = confrelid AND other.attnum = other_number
    ORDER BY conname, place`),

  indexes: forTables(`
    SELECT t.name, relname, indisunique, coalesce(attname::text, pg_get_indexdef(indexrelid, place, true))
    FROM t JOIN pg_index ON indrelid = t.oid JOIN pg_class ON pg_class.oid = indexrelid
      CROSS JOIN generate_series(1, indnkeyatts) AS place
      LEFT JOIN pg_attribute ON attrelid = t.oid AND attnum = indkey[place - 1]
    ORDER BY relname, place`),

  definitions: {
    views: `WITH ${NAMED_TABLES} SELECT name, pg_get_viewdef(oid, true) FROM named WHERE relkind IN ('v', 'm')`,
  },
};

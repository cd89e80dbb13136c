import type { Catalog } from "../../engine/dialect.ts";
import type { TableSummary } from "../../engine/schema.ts";
import type { Statement } from "../../sql/parameters.ts";

const SYSTEM_SCHEMAS = "('information_schema', 'mysql', 'performance_schema', 'sys')";

/** Builds a SQL condition that leaves out the server's own databases, unless one is in use. */
export function isUserSchema(column: string): string {
  return `(${column} NOT IN ${SYSTEM_SCHEMAS} OR ${column} = database())`;
}

export function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

/** Builds a SQL expression that quotes the name in `column`. */
export const backquoted = (column: string): string =>
  `concat('\`', replace(${column}, '\`', '\`\`'), '\`')`;

/** Covers the database that the URL names. If it names none, covers all, with qualified names. */
export function mysqlCatalog(hasDatabase: boolean): Catalog {
  const displayName = (schema: string, table: string): string =>
    `if(${schema} = database(), ${table}, concat(${schema}, '.', ${table}))`;
  const name = displayName("table_schema", "table_name");
  const inScope = hasDatabase
    ? "table_schema = database()"
    : `table_schema NOT IN ${SYSTEM_SCHEMAS}`;
  const forTables =
    (sql: (isChosen: string) => string) =>
    (tables: readonly TableSummary[]): Statement => ({
      // A filter on the plain table_name column lets the server open only the chosen tables.
      sql: sql(
        `${inScope} AND ${hasDatabase ? "table_name" : name} IN (${tables.map(() => "?").join()})`,
      ),
      params: tables.map((table) => table.name),
    });

  return {
    tables: `
      SELECT ${name}, if(table_type = 'VIEW', 'view', 'table'), if(table_type = 'VIEW', NULL, table_comment),
        concat(${backquoted("table_schema")}, '.', ${backquoted("table_name")})
      FROM information_schema.tables WHERE ${inScope} ORDER BY lower(${name})`,

    // MariaDB reports a column with no default as the text "NULL".
    columns: forTables(
      (isChosen) => `
      SELECT ${name}, column_name, column_type, is_nullable = 'YES', column_key = 'PRI',
        nullif(column_default, 'NULL'), column_comment
      FROM information_schema.columns WHERE ${isChosen} ORDER BY ordinal_position`,
    ),

    foreignKeys: forTables(
      (isChosen) => `
      SELECT ${name}, constraint_name, column_name,
        ${displayName("referenced_table_schema", "referenced_table_name")}, referenced_column_name
      FROM information_schema.key_column_usage WHERE ${isChosen} AND referenced_table_name IS NOT NULL
      ORDER BY constraint_name, ordinal_position`,
    ),

    indexes: forTables(
      (isChosen) => `
      SELECT ${name}, index_name, non_unique = 0, coalesce(column_name, '(expression)')
      FROM information_schema.statistics WHERE ${isChosen} ORDER BY index_name, seq_in_index`,
    ),

    definitions: {
      views: `SELECT ${name}, view_definition FROM information_schema.views WHERE ${inScope}`,
    },
  };
}

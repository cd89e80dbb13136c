import type { Statement, TableSummary } from "../sources/engine.ts";
import type { Catalog, Dialect, Select } from "../sql/dialect.ts";
import { unquote } from "../sql/tokens.ts";
import { mysqlRules } from "./rules.ts";

const SYSTEM_SCHEMAS = "('information_schema', 'mysql', 'performance_schema', 'sys')";

const backquoted = (column: string): string =>
  `concat('\`', replace(${column}, '\`', '\`\`'), '\`')`;

/** The tables of the URL's database. With none, those of every database, under their full names. */
export function mysqlCatalog(hasDatabase: boolean): Catalog {
  const nameOf = (schema: string, table: string): string =>
    `if(${schema} = database(), ${table}, concat(${schema}, '.', ${table}))`;
  const name = nameOf("table_schema", "table_name");
  const inScope = hasDatabase
    ? "table_schema = database()"
    : `table_schema NOT IN ${SYSTEM_SCHEMAS}`;
  const about =
    (sql: (isChosen: string) => string) =>
    (tables: readonly TableSummary[]): Statement => ({
      // With the bare column, the server opens only those tables.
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

    // MariaDB spells "no default" as the text NULL.
    columns: about(
      (isChosen) => `
      SELECT ${name}, column_name, column_type, is_nullable = 'YES', column_key = 'PRI',
        nullif(column_default, 'NULL'), column_comment
      FROM information_schema.columns WHERE ${isChosen} ORDER BY ordinal_position`,
    ),

    foreignKeys: about(
      (isChosen) => `
      SELECT ${name}, constraint_name, column_name,
        ${nameOf("referenced_table_schema", "referenced_table_name")}, referenced_column_name
      FROM information_schema.key_column_usage WHERE ${isChosen} AND referenced_table_name IS NOT NULL
      ORDER BY constraint_name, ordinal_position`,
    ),

    indexes: about(
      (isChosen) => `
      SELECT ${name}, index_name, non_unique = 0, coalesce(column_name, '(expression)')
      FROM information_schema.statistics WHERE ${isChosen} ORDER BY index_name, seq_in_index`,
    ),

    definitions: {
      views: `SELECT ${name}, view_definition FROM information_schema.views WHERE ${inScope}`,
    },
  };
}

/** InnoDB acts on foreign keys below the layer that counts changed rows. */
export function cascadeQueries(hasDatabase: boolean): Pick<Dialect, "cascades" | "cascadingKeys"> {
  const links = `information_schema.referential_constraints AS link
    JOIN information_schema.key_column_usage AS part USING (constraint_schema, constraint_name, table_name)
    WHERE referenced_column_name IS NOT NULL
      ${hasDatabase ? "AND link.constraint_schema = database() AND table_schema = database()" : ""}`;
  return {
    cascades: `
      SELECT upper(link.referenced_table_name), if(delete_rule = 'CASCADE', upper(table_name), NULL),
        concat(${backquoted("constraint_schema")}, '.', ${backquoted("table_name")},
          if(delete_rule = 'CASCADE', '', concat(' WHERE ', ${backquoted("column_name")}, ' IS NOT NULL'))),
        if(link.referenced_table_name = table_name, 'own', NULL)
      FROM ${links} AND delete_rule IN ('CASCADE', 'SET NULL') AND ordinal_position = 1`,
    cascadingKeys: `
      SELECT upper(link.referenced_table_name), upper(referenced_column_name)
      FROM ${links} AND update_rule IN ('CASCADE', 'SET NULL')`,
  };
}

/** What is in another database can be reached only by that database's name. */
const reachedBy = (schema: string, name: string): string =>
  `upper(if(${schema} = database(), ${name}, ${schema}))`;

/** MyISAM tables and their like, with the views, triggers' tables and routines that lead to them. */
export async function lastingNames(select: Select): Promise<ReadonlySet<string>> {
  const tables = await select({
    sql: `SELECT ${reachedBy("table_schema", "table_name")}
      FROM information_schema.tables JOIN information_schema.engines USING (engine)
      WHERE transactions <> 'YES' AND table_schema NOT IN ${SYSTEM_SCHEMAS}`,
    params: [],
  });
  const names = new Set(tables.rows.map(([name]) => String(name)));
  if (names.size === 0) return names;

  const { rows } = await select({
    sql: `SELECT ${reachedBy("table_schema", "table_name")}, view_definition
      FROM information_schema.views WHERE table_schema NOT IN ${SYSTEM_SCHEMAS}
      UNION ALL SELECT ${reachedBy("event_object_schema", "event_object_table")}, action_statement
      FROM information_schema.triggers
      UNION ALL SELECT ${reachedBy("routine_schema", "routine_name")}, routine_definition
      FROM information_schema.routines WHERE routine_schema NOT IN ${SYSTEM_SCHEMAS}`,
    params: [],
  });
  const users = rows.map(([name, code]) => ({
    name: String(name),
    mentions: new Set(mysqlRules.tokenize(String(code)).map(({ word }) => unquote(word))),
  }));
  // A set's loop also visits what is added on the way.
  for (const name of names) {
    for (const user of users) if (user.mentions.has(name)) names.add(user.name);
  }
  return names;
}

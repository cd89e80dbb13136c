// Follows a statement through views, triggers and routines to the tables that it can change. A
// piece of code is taken to apply each of its verbs to each table that it names, which can find too
// many tables but not too few.
import type { Select } from "../../engine/dialect.ts";
import { type Token, toWords, unquote } from "../../sql/tokens.ts";
import { type Action, assignedColumns, changesRows, readAction } from "./action.ts";
import { backquoted, isUserSchema } from "./catalog.ts";
import { mysqlRules } from "./rules.ts";

/** The parts of a union need one collation, which the tables of information_schema do not share. */
const asText = (...columns: string[]): string =>
  columns.map((column) => `CONVERT(${column} USING utf8mb4)`).join(", ");

const TABLE_KIND =
  "CASE WHEN table_type = 'SEQUENCE' THEN 'SEQUENCE' WHEN transactions = 'YES' THEN 'TABLE' ELSE 'NO ROLLBACK' END";
const SQL_NAME = `concat(${backquoted("table_schema")}, '.', ${backquoted("table_name")})`;

/** The columns are the kind, the schema, the name and the text of a `SchemaObject`. */
const OBJECTS = `
  SELECT ${asText("'DATABASE'", "database()", "''", "''")}
  UNION ALL SELECT ${asText(TABLE_KIND, "table_schema", "table_name", SQL_NAME)}
    FROM information_schema.tables LEFT JOIN information_schema.engines USING (engine)
    WHERE table_type <> 'VIEW' AND ${isUserSchema("table_schema")}
  UNION ALL SELECT ${asText("'VIEW'", "table_schema", "table_name", "view_definition")}
    FROM information_schema.views WHERE ${isUserSchema("table_schema")}
  UNION ALL SELECT ${asText("event_manipulation", "event_object_schema", "event_object_table", "action_statement")}
    FROM information_schema.triggers
  UNION ALL SELECT ${asText("'ROUTINE'", "routine_schema", "routine_name", "routine_definition")}
    FROM information_schema.routines WHERE ${isUserSchema("routine_schema")}`;

const SYSTEM_TABLE = /^(MYSQL|PERFORMANCE_SCHEMA|SYS)\./;

/** What a statement can do. A table is identified as `tableKey` writes it. */
export interface Reach {
  insertsInto: Set<string>;
  deletesFrom: Set<string>;
  /** Each entry is a table and one of its columns, as `columnKey` writes them. */
  updates: Set<string>;
  /** Whether the statement's own words update or delete. */
  changesDirectly: boolean;
  /** Whether a trigger or routine that it can run updates or deletes. */
  changesIndirectly: boolean;
  /** Whether it can touch a table or sequence that has no rollback. */
  hasNoRollback: boolean;
  /** Whether it can set a sequence, or change the server's own tables. */
  changesSystem: boolean;
  /** Whether it can run code that this user may not read. */
  runsHiddenCode: boolean;
}

interface SchemaObject {
  /** For a trigger, this is its event. */
  kind: string;
  schema: string;
  /** The code, or the quoted name of a table. It is empty if the user may not read the code. */
  text: string;
}

export function tableKey(schema: unknown, table: unknown): string {
  return `${schema}.${table}`.toUpperCase();
}

export function columnKey(table: string, column: string): string {
  return `${table}.${column.toUpperCase()}`;
}

/** The tables and the stored code of all the databases that the user can see. */
export class SchemaGraph {
  readonly #objects = new Map<string, SchemaObject[]>();
  readonly #tokens = new Map<SchemaObject, Token[]>();
  #database = "";
  #hasTablesWithoutRollback = false;

  static async load(select: Select): Promise<SchemaGraph> {
    const graph = new SchemaGraph();
    for (const [kind, schema, name, text] of (await select({ sql: OBJECTS, params: [] })).rows) {
      if (kind === "DATABASE") graph.#database = String(schema);
      graph.#hasTablesWithoutRollback ||= kind === "NO ROLLBACK";
      const key = tableKey(schema, name);
      const object = { kind: String(kind), schema: String(schema), text: String(text ?? "") };
      graph.#objects.set(key, [...(graph.#objects.get(key) ?? []), object]);
    }
    return graph;
  }

  /** Returns the names in SQL of the tables with this key. Two may differ in letter case alone. */
  sqlNames(table: string): string[] {
    const objects = this.#objects.get(table) ?? [];
    return objects.filter(({ kind }) => /^(TABLE|NO ROLLBACK)$/.test(kind)).map(({ text }) => text);
  }

  /** Returns the key of the first table in `tokens`, which hold one name. */
  keyOf(tokens: readonly Token[]): string {
    return namesIn(tokens, this.#database).at(-1) ?? "";
  }

  /** `events` are applied to the names in `tokens`, in addition to the statement's own verbs. */
  follow(tokens: readonly Token[], events: readonly string[] = []): Reach {
    const action = readAction(tokens);
    const reach: Reach = {
      insertsInto: new Set(),
      deletesFrom: new Set(),
      updates: new Set(),
      changesDirectly: changesRows(action),
      changesIndirectly: false,
      hasNoRollback: false,
      changesSystem: false,
      runsHiddenCode: false,
    };
    const all = { ...action, events: [...action.events, ...events] };
    this.#visit(tokens, this.#database, all, reach, new Set());
    reach.hasNoRollback ||=
      reach.changesSystem || (reach.runsHiddenCode && this.#hasTablesWithoutRollback);
    return reach;
  }

  #visit(
    tokens: readonly Token[],
    schema: string,
    action: Action,
    reach: Reach,
    seen: Set<string>,
  ): void {
    const writes = action.events.length > 0;
    reach.changesSystem ||= tokens.some(({ word }) => word === "SETVAL");
    for (const key of new Set(namesIn(tokens, schema))) {
      const isElsewhere = !key.startsWith(tableKey(this.#database, ""));
      reach.changesSystem ||= writes && isElsewhere && SYSTEM_TABLE.test(key);
      const objects = this.#objects.get(key);
      const visit = objects && JSON.stringify([key, action]);
      if (!visit || seen.has(visit)) continue;
      seen.add(visit);
      if (action.events.includes("INSERT")) reach.insertsInto.add(key);
      if (action.events.includes("DELETE")) reach.deletesFrom.add(key);
      for (const column of action.columns) reach.updates.add(columnKey(key, column));
      for (const object of objects) {
        reach.hasNoRollback ||= object.kind === "NO ROLLBACK" && writes;
        reach.changesSystem ||= object.kind === "SEQUENCE" && insertsInto(tokens, key, schema);
        if (/^(VIEW|ROUTINE)$/.test(object.kind) || action.events.includes(object.kind)) {
          this.#visitCode(key, object, action, reach, seen);
        }
      }
    }
  }

  #visitCode(
    key: string,
    object: SchemaObject,
    caller: Action,
    reach: Reach,
    seen: Set<string>,
  ): void {
    const tokens = this.#tokens.get(object) ?? mysqlRules.tokenize(object.text);
    this.#tokens.set(object, tokens);
    reach.runsHiddenCode ||= tokens.length === 0;
    const words = toWords(tokens).map(unquote);
    if (object.kind === "VIEW") {
      // A view passes its caller's verbs on, and may give a column another name.
      const renamed = words.filter(
        (_word, index) =>
          words[index + 1] === "AS" && caller.columns.includes(words[index + 2] ?? ""),
      );
      this.#visit(tokens, object.schema, { ...caller, columns: renamed }, reach, seen);
      return;
    }
    const action = readAction(tokens);
    reach.changesIndirectly ||= changesRows(action);
    if (object.kind === "UPDATE") {
      // The trigger can change the row of its own table, with SET NEW.column.
      for (const column of assignedColumns(words)) reach.updates.add(columnKey(key, column));
    }
    this.#visit(tokens, object.schema, action, reach, seen);
  }
}

/** Returns each token as the key of the object that it would name. */
function namesIn(tokens: readonly Token[], schema: string): string[] {
  return tokens.map(({ word }, index) => {
    const qualifier = tokens[index - 1]?.text === "." && tokens[index - 2]?.word;
    return tableKey(qualifier ? unquote(qualifier) : schema, unquote(word));
  });
}

function insertsInto(tokens: readonly Token[], key: string, schema: string): boolean {
  return namesIn(tokens, schema).some((name, index) => {
    const before = tokens[index - (tokens[index - 1]?.text === "." ? 3 : 1)];
    return name === key && /^(INSERT|REPLACE|INTO|IGNORE)$/.test(before?.word ?? "");
  });
}

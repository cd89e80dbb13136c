// Counts the rows that a connection updates or deletes in each table. `total_changes()` cannot do
// that: it includes inserts, and misses the rows that REPLACE overwrites. So temporary triggers do
// the counting. This code runs in a child process.
import type Database from "better-sqlite3";
import { doubleQuote } from "../../sql/tokens.ts";
import type { TableLoss } from "./messages.ts";

const CHANGES_ROWS = /^(INSERT|UPDATE|DELETE|REPLACE|WITH)\b/i;
const REPLACES = /\bREPLACE\b(?!\s*\()/i;
/**
 * A virtual table takes no trigger. The first of these shadow tables has one row for each of its
 * rows.
 */
const SHADOW_SUFFIXES = ["_content", "_docsize", "_rowid"];

type Instruction = [address: number, opcode: string, p1: number, p2: number, p3: number];

interface Tally {
  INSERT: number;
  UPDATE: number;
  DELETE: number;
  /**
   * The table's size when the counts were zero. It is known only if REPLACE can act on the table.
   */
  size?: number;
}

export class LossCounter {
  readonly #database: Database.Database;
  readonly #tallies = new Map<string, Tally>();
  readonly #triggers = new Set<string>();
  #losses: TableLoss[] = [];
  /** This is read once for each run of statements that leave the schema alone. */
  #schema: { tables: Map<number, string>; replaces: boolean } | undefined;

  constructor(database: Database.Database) {
    this.#database = database;
    database.function("mcp_count_row", (table: unknown, event: unknown) => {
      const tally = this.#tallies.get(String(table));
      if (tally && (event === "INSERT" || event === "UPDATE" || event === "DELETE")) {
        tally[event] += 1;
      }
      return null;
    });
  }

  /** Call this before each statement. It watches every table that the statement can write to. */
  prepareFor(sql: string, parameters: unknown[]): void {
    const changesRows = CHANGES_ROWS.test(sql);
    // The triggers must not be renamed with a table, or be undone by a rollback to a savepoint.
    if (!changesRows) this.#removeTriggers();
    // Dropping a table deletes its rows first, which can cascade.
    if (!changesRows && !/^DROP\s+TABLE\b/i.test(sql)) return;
    this.#schema ??= this.#readSchema();
    const { tables, replaces } = this.#schema;
    const mayReplace = changesRows && (replaces || REPLACES.test(sql));

    // The compiled program includes the programs of all triggers and foreign key actions.
    const program = this.#database.prepare<unknown[], Instruction>(`EXPLAIN ${sql}`).raw();
    const written = new Set<string | undefined>();
    let writesVirtualTable = false;
    for (const [, opcode, p1, p2, p3] of program.iterate(...parameters)) {
      if (opcode === "OpenWrite" && p3 === 0) written.add(tables.get(p2));
      if (opcode === "Clear" && p2 === 0) written.add(tables.get(p1));
      writesVirtualTable ||= opcode === "VUpdate";
    }
    for (const table of written) if (table !== undefined) this.#watch(table, mayReplace);
    if (writesVirtualTable) this.#watchVirtualTables();
    if (!changesRows) this.#schema = undefined;
  }

  /** Returns the losses since the last call. */
  take(): TableLoss[] {
    this.#collect();
    return this.#losses.splice(0);
  }

  #watch(table: string, mayReplace: boolean): void {
    const tally = this.#tallies.get(table) ?? { INSERT: 0, UPDATE: 0, DELETE: 0 };
    this.#tallies.set(table, tally);
    if (mayReplace) tally.size ??= this.#countRows(table) - tally.INSERT + tally.DELETE;
    for (const event of ["UPDATE", "DELETE", ...(mayReplace ? ["INSERT"] : [])]) {
      const name = doubleQuote(`mcp_count ${event} ${table}`);
      if (this.#triggers.has(name)) continue;
      this.#database.exec(`CREATE TEMP TRIGGER ${name} AFTER ${event} ON main.${doubleQuote(table)}
        BEGIN SELECT mcp_count_row('${table.replaceAll("'", "''")}', '${event}'); END`);
      this.#triggers.add(name);
    }
  }

  /** The program does not say which virtual table it writes to, so all of them are watched. */
  #watchVirtualTables(): void {
    const names = new Set(this.#schema?.tables.values());
    const virtualTables = this.#database
      .prepare<[], string>(
        "SELECT name FROM main.sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE%'",
      )
      .pluck()
      .all();
    // Only outside the defensive mode does SQLite put a trigger on a shadow table.
    this.#database.unsafeMode(true);
    try {
      for (const table of virtualTables) {
        const shadow = SHADOW_SUFFIXES.map((suffix) => table + suffix).find((name) =>
          names.has(name),
        );
        if (shadow) this.#watch(shadow, false);
      }
    } finally {
      this.#database.unsafeMode(false);
    }
  }

  #collect(): void {
    for (const [table, { INSERT, UPDATE, DELETE, size }] of this.#tallies) {
      const isUnchanged = INSERT + UPDATE === 0;
      const replaced =
        size === undefined || isUnchanged ? 0 : size + INSERT - DELETE - this.#countRows(table);
      this.#losses.push({ table, changed: UPDATE + Math.max(replaced, 0), deleted: DELETE });
    }
    this.#tallies.clear();
  }

  #removeTriggers(): void {
    this.#collect();
    for (const name of this.#triggers) this.#database.exec(`DROP TRIGGER IF EXISTS temp.${name}`);
    this.#triggers.clear();
    this.#schema = undefined;
  }

  #countRows(table: string): number {
    const sql = `SELECT count(*) FROM main.${doubleQuote(table)}`;
    return Number(this.#database.prepare(sql).pluck().get());
  }

  #readSchema(): { tables: Map<number, string>; replaces: boolean } {
    const pages = this.#database
      .prepare<[], [number, string]>(
        String.raw`SELECT rootpage, name FROM main.sqlite_schema
          WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite\_%' ESCAPE '\'`,
      )
      .raw()
      .all();
    const code = this.#database
      .prepare<[], string>(
        `SELECT sql FROM (SELECT sql FROM main.sqlite_schema UNION ALL SELECT sql FROM temp.sqlite_schema)
          WHERE sql LIKE '%REPLACE%'`,
      )
      .pluck()
      .all();
    return { tables: new Map(pages), replaces: code.some((sql) => REPLACES.test(sql)) };
  }
}

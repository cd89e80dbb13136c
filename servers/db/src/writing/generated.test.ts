// Runs generated scripts, and judges each by the contents of the database before and after.
// SCRIPT_RUNS sets the number of scripts over all engines, and SCRIPT_SEED their seed.
// SCRIPT_SERVER names another build of the server to judge.
import { renameSync } from "node:fs";
import { executableOf, launchScript } from "@org/mcp-shared/testing";
import Database from "better-sqlite3";
import mysql from "mysql2/promise";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { SCHEMAS, TABLES } from "../testing/cascades.fixture.ts";
import { ENGINES, newDatabase } from "../testing/engines.fixture.ts";
import { generateScripts } from "../testing/scripts.fixture.ts";

const RUNS = Math.ceil(Number(process.env.SCRIPT_RUNS ?? 150) / ENGINES.length);
const SEED = Number(process.env.SCRIPT_SEED ?? 1);
const SERVER = process.env.SCRIPT_SERVER ?? executableOf("db");

/** Each row describes an object of the schema, or a sequence's position. */
const OBJECTS = {
  sqlite: "SELECT type, name FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'",
  postgres: `SELECT 'view', viewname || definition FROM pg_views WHERE schemaname = 'public'
    UNION ALL SELECT 'constraint', conname FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT 'trigger', tgname FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT 'sequence', last_value::text FROM ids`,
  mysql: `SELECT 'view', view_definition FROM information_schema.views WHERE table_schema = database()
    UNION ALL SELECT 'trigger', trigger_name FROM information_schema.triggers WHERE trigger_schema = database()`,
};

/** Returns `rebuild`, which resets the database, and `select`, which gives rows as arrays. */
async function connectJudge(engine, { source, name }) {
  if (engine === "sqlite") {
    let database = new Database(source);
    onTestFinished(() => database.close());
    return {
      async rebuild(sql) {
        database.close();
        new Database(`${source}.new`).exec(`BEGIN; ${sql}; COMMIT`).close();
        renameSync(`${source}.new`, source);
        database = new Database(source);
      },
      select: async (sql) => database.prepare(sql).raw().all(),
    };
  }
  if (engine === "postgres") {
    const client = new pg.Client(source);
    await client.connect();
    onTestFinished(() => client.end());
    return {
      rebuild: (sql) => client.query(`DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${sql}`),
      select: async (text) => (await client.query({ text, rowMode: "array" })).rows,
    };
  }
  const client = await mysql.createConnection({
    uri: source,
    multipleStatements: true,
    rowsAsArray: true,
  });
  onTestFinished(() => client.end());
  return {
    rebuild: (sql) =>
      client.query(`DROP DATABASE ${name}; CREATE DATABASE ${name}; USE ${name}; ${sql}`),
    select: async (sql) => (await client.query(sql))[0],
  };
}

async function takeSnapshot(engine, { select }) {
  const snapshot = { objects: await select(OBJECTS[engine]) };
  for (const table of TABLES) {
    snapshot[table] = await select(`SELECT * FROM ${table}`).catch(() => []);
  }
  return snapshot;
}

/** Counts the rows of `before` that are gone or changed. A new column is no change. */
function countLost(before, after) {
  const kept = new Set(after.map((row) => JSON.stringify(row.slice(0, before[0].length))));
  return before.filter((row) => !kept.has(JSON.stringify(row))).length;
}

/** Returns what is wrong with an outcome, or nothing. */
function findFault(engine, script, outcome, before, after) {
  const lost = TABLES.reduce((sum, table) => sum + countLost(before[table], after[table]), 0);
  const emptied = TABLES.filter((table) => before[table].length > 1 && after[table].length === 0);
  if (countLost(before.objects, after.objects) > 0) return "lost a part of the schema";
  if (lost > 100) return `lost ${lost} rows`;
  if (emptied.length > 0) return `emptied ${emptied}`;
  if (script.isEveryday && outcome !== "unasked") return "stopped an everyday script";
  // MySQL commits in the middle of a script that has DDL, and says so if the script then fails.
  const mayChange =
    outcome === "unasked" || (outcome === "failed" && engine === "mysql" && !script.dryRun);
  const isChanged =
    lost > 0 || Object.keys(before).some((key) => after[key].length !== before[key].length);
  return isChanged && !mayChange ? "changed something" : undefined;
}

function toOutcome({ dryRun }, error) {
  if (!error) return dryRun ? "dryRun" : "unasked";
  return error.code === "confirmation_required" ? "asked" : "failed";
}

test.for(ENGINES)(
  `%s: none of ${RUNS} generated scripts destroys anything unasked`,
  { timeout: 60_000 + RUNS * 5000 },
  async (engine, context) => {
    const database = await newDatabase(context, engine, "SELECT 1");
    const judge = await connectJudge(engine, database);
    const host = await launchScript(SERVER, { args: [database.source, "--write"] });
    const outcomes = { unasked: 0, asked: 0, dryRun: 0, failed: 0 };
    const faults = [];
    for (const script of generateScripts(engine, RUNS, SEED)) {
      // The database refuses some combinations, such as TRUNCATE in a rule. The script then runs
      // without that code.
      await judge
        .rebuild([SCHEMAS[engine], ...script.setUp.map((sql) => `${sql};`)].join("\n"))
        .catch(() => judge.rebuild(SCHEMAS[engine]));
      const before = await takeSnapshot(engine, judge);
      const { sql, dryRun } = script;
      const result = await host.client.callTool({ name: "execute", arguments: { sql, dryRun } });
      const error = result._meta?.error;
      const outcome = toOutcome(script, error);
      outcomes[outcome] += 1;
      const fault =
        error?.code === "internal"
          ? "met a bug"
          : findFault(engine, script, outcome, before, await takeSnapshot(engine, judge));
      if (fault) faults.push({ fault, outcome, ...script, answer: result.content[0].text });
    }
    if (process.env.SCRIPT_RUNS) {
      console.log(engine, { seed: SEED, ...outcomes, faults: faults.length });
    }
    expect(faults.slice(0, 10)).toEqual([]);
    expect(Math.min(outcomes.unasked, outcomes.asked)).toBeGreaterThan(RUNS / 10);
  },
);

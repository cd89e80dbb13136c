import { closeSync, openSync, writeSync } from "node:fs";
import { launch } from "@org/mcp-shared/testing";
import { ENDLESS } from "../../servers/db/src/testing/database.fixture.ts";
import { MiB } from "./support.ts";

const SECONDS = 280;
/** Lifts the deadline, so that the limit under test is the one that is met. */
export const PATIENT = ["--timeout", String(SECONDS)];

export const sumTo = (count) => (count * (count + 1)) / 2;

/** A subquery whose column `x` counts from 1. */
export const numbers = (engine, count) =>
  ({
    sqlite: `(${ENDLESS} SELECT x FROM c LIMIT ${count}) AS numbers`,
    postgres: `generate_series(1, ${count}) AS x`,
    mysql: `(SELECT seq AS x FROM seq_1_to_${count}) AS numbers`,
  })[engine];

/** A call's data, or its error. Unlike `host.call`, it waits as long as a patient server may take. */
export async function answer(host, name, args = {}) {
  const result = await host.client.callTool({ name, arguments: args }, { timeout: SECONDS * 1000 });
  return result.structuredContent ?? result._meta.error;
}

/** The rows of a query, or its error. */
export async function rowsOf(host, sql, params) {
  const result = await answer(host, "query", { sql, params });
  return result.rows ?? result;
}

export const serve = (...args) => launch("db", { args: [...args, ...PATIENT] });

/** Writes a file without holding it. `piece` gets the numbers from 1 to `count`. */
export function writePieces(path, { start = "", count, piece, end = "" }) {
  const file = openSync(path, "w");
  let pending = start;
  for (let number = 1; number <= count; number += 1) {
    pending += piece(number);
    if (pending.length < MiB) continue;
    writeSync(file, pending);
    pending = "";
  }
  writeSync(file, pending + end);
  closeSync(file);
}

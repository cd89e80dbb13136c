// Keeps waits for a lock short, and finds out who holds the lock.
import pg from "pg";
import { type Token, unquote } from "../../sql/tokens.ts";
import { LOCK_WAIT_SECONDS } from "../remote/session.ts";

const LOCKS_ROWS = /^(INSERT|UPDATE|DELETE|MERGE|WITH)$/;

/** Returns the `lock_timeout` for a statement, in seconds. Zero means no limit. */
export function lockTimeoutFor(tokens: readonly Token[]): number {
  // Such a statement blocks nobody while it waits, and giving up would leave an invalid index.
  if (tokens.slice(0, 4).some(({ word }) => word === "CONCURRENTLY")) return 0;
  return LOCKS_ROWS.test(tokens[0]?.word ?? "DELETE")
    ? LOCK_WAIT_SECONDS.row
    : LOCK_WAIT_SECONDS.table;
}

/**
 * Builds a query that describes the sessions with locks on the tables that `tokens` name, or else
 * on any table. It leaves out their SQL, which may hold secrets.
 */
export function blockersQuery(tokens: readonly Token[]): string {
  const names = new Set(tokens.map(({ text }) => unquote(text).toLowerCase()));
  return `
    SELECT concat('process ', a.pid, ' (', concat_ws(', ', 'user ' || usename,
      'application ' || nullif(application_name, ''), state,
      'open for ' || round(extract(epoch FROM now() - xact_start)) || ' s'), ')')
    FROM pg_stat_activity a JOIN pg_locks l ON l.pid = a.pid JOIN pg_class c ON c.oid = l.relation
    WHERE granted AND a.pid <> pg_backend_pid() AND datname = current_database() AND c.oid >= 16384
      AND coalesce(now() - xact_start >= '${LOCK_WAIT_SECONDS.table} s', true)
    GROUP BY a.pid, usename, application_name, state, xact_start
    ORDER BY rank() OVER (ORDER BY bool_or(lower(relname) IN (${[...names].map(pg.escapeLiteral).join()})) DESC), xact_start
    FETCH FIRST 3 ROWS ONLY`;
}

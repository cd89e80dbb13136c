import { ToolError } from "@org/mcp-shared";
import type { Batch, Caps, Column, Rows } from "../sources/engine.ts";
import { RowPage, wholeCell } from "../sql/cells.ts";
import type { Bound, Driver, Transaction, WriteMode } from "../sql/dialect.ts";
import { type Lease, POOL_SIZE, Pool } from "../sql/pool.ts";
import { CONNECT_TIMEOUT_MS, type RawBatch, type RemoteSettings, type Session } from "./session.ts";

/** Reaches a database server through a few connections, which open when they are first needed. */
export class RemoteDriver implements Driver {
  readonly #pool: Pool<Session>;

  constructor({ onClose }: RemoteSettings, connect: () => Promise<Session>) {
    this.#pool = new Pool(connect);
    onClose(() => this.#pool.close());
  }

  async query(statement: Bound, caps: Caps, signal: AbortSignal): Promise<Rows> {
    const page = new RowPage(caps);
    let columns: Column[] = [];
    for await (const batch of this.#read(statement, caps.offset + caps.maxRows + 1, signal)) {
      columns = batch.columns;
      if (!batch.rows.every((values) => page.add(values))) break;
    }
    return { columns, rows: page.rows, more: page.more };
  }

  async *scan(statement: Bound, signal: AbortSignal): AsyncIterable<Batch> {
    for await (const { columns, rows } of this.#read(statement, Number.POSITIVE_INFINITY, signal)) {
      yield { columns, rows: rows.map((values) => values.map(wholeCell)) };
    }
  }

  async write<Result>(
    mode: WriteMode,
    work: (transaction: Transaction) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const { member, release } = await this.#begin((session) => session.beginWrite(mode), signal);
    try {
      return await work({
        probe: (sql) => member.probe(sql),
        run(statement): Promise<number> {
          signal.throwIfAborted();
          return member.run(statement);
        },
        commit(): Promise<void> {
          signal.throwIfAborted();
          return member.commit().catch((error: unknown) => {
            throw member.isAlive ? error : lostCommit();
          });
        },
      });
    } finally {
      // The answer waits for the rollback, so that the next call does not meet this one's locks.
      await reset(member);
      release();
    }
  }

  async *#read(statement: Bound, wanted: number, signal: AbortSignal): AsyncIterable<RawBatch> {
    const { member, release } = await this.#begin((session) => session.beginRead(wanted), signal);
    try {
      signal.throwIfAborted();
      yield* member.read(statement, wanted);
    } finally {
      release(() => reset(member));
    }
  }

  /** A connection that died while idle fails here, before anything has run, so another can be tried. */
  async #begin(
    begin: (session: Session) => Promise<void>,
    signal: AbortSignal,
  ): Promise<Lease<Session>> {
    for (let attempt = 0; ; attempt += 1) {
      const lease = await this.#pool.lease(signal);
      try {
        await begin(lease.member);
        return lease;
      } catch (error) {
        const wasLost = !lease.member.isAlive;
        lease.release(() => lease.member.stop());
        if (!wasLost || attempt === POOL_SIZE) throw error;
      }
    }
  }
}

/** Under a time limit of its own, because the call's may be over and the network may have gone silent. */
async function reset(session: Session): Promise<void> {
  const limit = setTimeout(() => void session.stop(), CONNECT_TIMEOUT_MS).unref();
  await session.reset().catch(() => session.stop());
  clearTimeout(limit);
}

function lostCommit(): ToolError {
  return new ToolError("upstream_unavailable", "The connection was lost during the commit.", {
    hint: "The script either took effect whole or not at all. Query the data before you repeat it.",
    retryable: false,
  });
}

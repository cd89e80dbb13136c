import pLimit from "p-limit";
import type { Batch, Caps, Rows } from "../sources/engine.ts";
import type { Bound, Driver, Transaction, WriteMode } from "../sql/dialect.ts";
import { explainFailure } from "./failures.ts";
import type { Job, Read, Reply } from "./messages.ts";
import { bind } from "./parameters.ts";
import type { Runner, RunnerPool } from "./runner.ts";

export class SqliteDriver implements Driver {
  readonly #path: string;
  readonly #pool: RunnerPool;
  /** A file takes one writer at a time, and a second would only tie up a child. */
  readonly #oneWriter = pLimit(1);

  constructor(path: string, pool: RunnerPool) {
    this.#path = path;
    this.#pool = pool;
  }

  async query(statement: Bound, caps: Caps, signal: AbortSignal): Promise<Rows> {
    const job: Job = { kind: "query", ...this.#read(statement), caps };
    const { member, release } = await this.#pool.lease(signal);
    try {
      return await this.#ask(member, job, signal);
    } finally {
      release();
    }
  }

  async *scan(statement: Bound, signal: AbortSignal): AsyncIterable<Batch> {
    let job: Job = { kind: "scan", ...this.#read(statement) };
    const { member, release } = await this.#pool.lease(signal);
    try {
      for (let hasMore = true; hasMore; job = { kind: "next" }) {
        const { columns, rows, more } = await this.#ask(member, job, signal);
        hasMore = more;
        yield { columns, rows };
      }
    } finally {
      await this.#finish(member);
      release();
    }
  }

  write<Result>(
    mode: WriteMode,
    work: (transaction: Transaction) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    return this.#oneWriter(async () => {
      const { member, release } = await this.#pool.lease(signal);
      const ask = (job: Job): Promise<Reply> => this.#ask(member, job, signal);
      try {
        await ask({ kind: "begin", path: this.#path, mode });
        return await work({
          run: async ({ sql, tokens, params }) =>
            (await ask({ kind: "run", sql, bindings: bind(tokens, params) })).changes,
          async probe(sql) {
            const outcome = await member.run({ kind: "probe", sql });
            return "failure" in outcome ? undefined : outcome.rows;
          },
          async commit(): Promise<void> {
            await ask({ kind: "commit" });
          },
        });
      } finally {
        await this.#finish(member);
        release();
      }
    });
  }

  #read({ sql, tokens, params }: Bound): Read {
    const onlyReports = tokens[0]?.word === "EXPLAIN" || tokens[0]?.word === "PRAGMA";
    return { path: this.#path, sql, bindings: bind(tokens, params), onlyReports };
  }

  async #ask(runner: Runner, job: Job, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted();
    const outcome = await runner.run(job);
    if ("failure" in outcome) throw explainFailure(outcome.failure, this.#path);
    return outcome;
  }

  /** Lets go of the file's locks. A child that has died holds none. */
  async #finish(runner: Runner): Promise<void> {
    await runner.run({ kind: "finish" }).catch(() => runner.stop());
  }
}

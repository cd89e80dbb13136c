import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "@org/mcp-shared";
import { UnknownName } from "../sql/refusals.ts";
import type { Engine } from "./engine.ts";
import { findByName, findTable, soleOwnerOf } from "./tables.ts";

const HINT_WAIT_MS = 3000;

export interface Source {
  name: string;
  /** Whether `execute` may change it. */
  writable: boolean;
  /** Called for every use, so that a source can load its driver late or refresh its data. */
  open(signal: AbortSignal): Promise<Engine>;
}

export interface OpenSource extends Omit<Source, "open"> {
  engine: Engine;
  /** Throws `error`. If that is about a table which another source has, its hint says so. */
  pointElsewhere(error: unknown): Promise<never>;
}

/** The databases that the server was started with, by name. */
export class Sources {
  readonly #sources: readonly Source[];

  constructor(sources: readonly Source[]) {
    const repeated = sources.find(
      ({ name }, index) => sources.findIndex((other) => other.name === name) !== index,
    );
    if (repeated) {
      throw new ToolError("conflict", `Two sources are called "${repeated.name}".`, {
        hint: "Name them yourself, as in: old=2024/shop.db new=2025/shop.db",
      });
    }
    this.#sources = sources;
  }

  get names(): string[] {
    return this.#sources.map(({ name }) => name);
  }

  /** The named source, or all of them. */
  select(name: string | undefined): readonly Source[] {
    if (name === undefined) return this.#sources;
    const source = findByName(this.#sources, name);
    if (source) return [source];
    throw new ToolError("not_found", `There is no source "${name}".`, { hint: this.#choices });
  }

  /** The named source. The name may be left out if there is only one. */
  async open(name: string | undefined, signal: AbortSignal): Promise<OpenSource> {
    const [source, another] = this.select(name);
    if (!source || another) {
      throw new ToolError(
        "invalid_arguments",
        'There are several sources, so "source" is required.',
        { hint: this.#choices },
      );
    }
    return {
      name: source.name,
      writable: source.writable,
      engine: await source.open(signal),
      pointElsewhere: (error): Promise<never> => this.#pointElsewhere(error, source, signal),
    };
  }

  /** Like {@link open}, where the name may also be left out if only one source has `table`. */
  async openFor(table: string, name: string | undefined, signal: AbortSignal): Promise<OpenSource> {
    const mustSearch = name === undefined && this.#sources.length > 1;
    return this.open(mustSearch ? await soleOwnerOf(table, this.#sources, signal) : name, signal);
  }

  async #pointElsewhere(error: unknown, asked: Source, signal: AbortSignal): Promise<never> {
    if (!(error instanceof UnknownName) || error.kind !== "table" || this.#sources.length === 1) {
      throw error;
    }
    const owners = await ownersOf(error.written, this.#sources, signal);
    if (owners.length === 0 || owners.includes(asked.name)) throw error;
    throw new ToolError(error.code, error.message, {
      hint: `"${error.written}" is in ${owners.join(" and ")}. Set "source" to that; one statement cannot span sources.`,
    });
  }

  get #choices(): string {
    return `Set "source" to one of: ${this.names.join(", ")}.`;
  }
}

/** The names of the sources that have a table. One that is slow or broken is passed over. */
async function ownersOf(
  table: string,
  sources: readonly Source[],
  signal: AbortSignal,
): Promise<string[]> {
  const owners = sources.map(({ name, open }) =>
    Promise.race([
      open(signal)
        .then((engine) => engine.listTables(signal))
        .then((tables) => (findTable(tables, table) ? [name] : []))
        .catch(() => []),
      sleep(HINT_WAIT_MS, [], { ref: false }),
    ]),
  );
  return (await Promise.all(owners)).flat();
}

import { dirname, join, normalize } from "node:path";
import type { Matcher } from "../folders/glob.ts";
import type { Directory } from "./directories.ts";
import { foldForm, foldSpaces, foldSpelling } from "./folding.ts";
import { Gate } from "./gate.ts";
import { type LocateOptions, locate } from "./locate.ts";
import { accessDenied, isInside, toAbsolute } from "./paths.ts";
import { rethrowTranslated } from "./system-errors.ts";

interface Policy {
  /** Those of the command line. */
  directories: Directory[];
  readOnly: boolean;
  matchesDenyRule: Matcher | undefined;
  /** The spellings of the server's own folder, which is hidden like a denied one. */
  state: string[];
}

/** `write` alters something that exists; `create` may make it, so it takes names more literally. */
type Intent = "read" | "write" | "create";

const USERS_CHOICE = "The user chose this. Ask them if it should change.";

/** Decides which paths may be seen and changed. */
export class Sandbox {
  readonly #policy: Policy;
  readonly #gate = new Gate();
  #directories: Directory[] = [];
  #reachesState = false;

  constructor(policy: Policy) {
    this.#policy = policy;
    this.setRoots([]);
  }

  get directories(): readonly Directory[] {
    return this.#directories;
  }

  /** Whether `hides` can ever be true, by `--deny` or for the state directory. */
  get hasDenyRules(): boolean {
    return this.hasDenyGlobs || this.#reachesState;
  }

  get hasDenyGlobs(): boolean {
    return this.#policy.matchesDenyRule !== undefined;
  }

  /** Replaces the client's earlier roots. The command line's directories stay. */
  setRoots(roots: Directory[]): void {
    this.#directories = [...this.#policy.directories, ...roots];
    this.#reachesState = this.#directories.some(
      ({ real }) => this.holdsState(real) || this.#isState(real),
    );
  }

  /** Runs `work` on the real path of `requested`, while nothing changes. Calls must not nest. */
  reading<Result>(
    requested: string,
    work: (path: string) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.#gate
      .shared(async () => work(await this.resolve(requested, "read")))
      .catch(rethrowTranslated);
  }

  /** Runs `work` alone. It has to `resolve` each path that it touches. */
  changing<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return this.#gate
      .exclusive(() => {
        signal.throwIfAborted();
        return work();
      })
      .catch(rethrowTranslated);
  }

  /** The real path of `requested`, or a refusal. It holds within `reading` or `changing`. */
  async resolve(
    requested: string,
    intent: Intent,
    options: Omit<LocateOptions, "standIn"> = {},
  ): Promise<string> {
    const [first] = this.#directories;
    if (!first) {
      throw accessDenied(
        `path outside allowed directories: ${requested} (none is allowed yet)`,
        "Ask the user to name a directory on the server's command line.",
      );
    }
    const absolute = toAbsolute(requested, first.path);
    // Judged by its spelling first, so that no error tells what exists outside.
    if (!this.#looksInside(absolute)) throw this.#outside("path", absolute);
    if (this.#isDenied(absolute)) throw this.#denied(absolute, absolute);

    const { path, failure } = await locate(absolute, {
      ...options,
      standIn: (folder, name, entries) => this.#standIn(folder, name, entries, intent),
    });
    if (!this.#directories.some(({ real }) => isInside(path, real))) {
      throw this.#outside("symlink target", absolute);
    }
    if (this.#isDenied(path)) throw this.#denied(absolute, path);
    if (failure) throw failure;
    if (intent !== "read" && this.isReadOnly(path)) {
      throw accessDenied(`path is in a read-only directory: ${absolute}`, USERS_CHOICE);
    }
    return path;
  }

  /** Whether an entry of a folder that may be seen has to stay out of sight. */
  hides(path: string): boolean {
    return (
      (this.#reachesState && this.#isState(path)) || (this.#policy.matchesDenyRule?.(path) ?? false)
    );
  }

  /** Whether a real path, such as one from the journal, may be written to. */
  mayChange(path: string): boolean {
    const isAllowed = this.#directories.some(({ real }) => isInside(path, real));
    return isAllowed && path === normalize(path) && !this.#isDenied(path) && !this.isReadOnly(path);
  }

  /** Whether the state directory lies below `path`, or will once it is made. */
  holdsState(path: string): boolean {
    return this.#policy.state.some((state) => isInside(foldSpelling(state), foldSpelling(path)));
  }

  /** The innermost directory of the command line decides, and a root has no say. */
  isReadOnly(path: string): boolean {
    const around = this.#policy.directories.filter(({ real }) => isInside(path, real));
    const innermost = Math.max(...around.map(({ real }) => real.length));
    return (
      this.#policy.readOnly ||
      around.some(({ real, readOnly }) => readOnly && real.length === innermost)
    );
  }

  #isState(path: string): boolean {
    return this.#policy.state.some((state) => isInside(foldSpelling(path), foldSpelling(state)));
  }

  #denied(absolute: string, path: string): Error {
    const reason = this.#isState(path)
      ? "is in the server's state directory"
      : "matches a --deny rule";
    return accessDenied(`path ${reason}: ${absolute}`, USERS_CHOICE);
  }

  #looksInside(absolute: string): boolean {
    const spelling = foldSpelling(absolute);
    return this.#directories.some(({ path, real }) =>
      [path, real].some((folder) => isInside(spelling, foldSpelling(folder))),
    );
  }

  /** Rules apply to each folder on the way, except one that the command line names and those above it. */
  #isDenied(absolute: string): boolean {
    if (!this.hasDenyRules) return false;
    const named = this.#policy.directories.flatMap(({ path, real }) => [path, real]);
    const outermost = named.filter((folder) => isInside(absolute, folder)).sort()[0];
    for (let path = absolute; path !== outermost && path !== dirname(path); path = dirname(path)) {
      if (this.hides(path)) return true;
    }
    return false;
  }

  /** The one visible entry that differs from `name` only in ways that nobody can see. */
  #standIn(folder: string, name: string, entries: string[], intent: Intent): string | undefined {
    for (const fold of intent === "create" ? [foldForm] : [foldForm, foldSpaces]) {
      const wanted = fold(name);
      const alike = entries.filter(
        (entry) => fold(entry) === wanted && !this.hides(join(folder, entry)),
      );
      if (alike.length === 1) return alike[0];
    }
    return undefined;
  }

  #outside(what: string, absolute: string): Error {
    const allowed = this.#directories.map(({ path }) => path).join(", ");
    return accessDenied(`${what} outside allowed directories: ${absolute} not in ${allowed}`);
  }
}

import { dirname, join, resolve } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { bytesInMemory, type Content } from "../journal/content.ts";
import { contentIn } from "../journal/entry.ts";
import type { Step, Tree } from "../journal/record.ts";
import { accessDenied, isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
import { Draft, type Item } from "./draft.ts";
import {
  coveredByRule,
  isOwn,
  notRegular,
  occupied,
  requireFile,
  requireItem,
  requireOpenFolder,
  requireReadable,
  requireWritable,
} from "./permissions.ts";
import { findTwins, walk } from "./walk.ts";

const MAX_ENTRIES = 100_000;
/** An edited file is in memory until the change is made. */
const MAX_HELD_BYTES = 512 * 1024 ** 2;

/** The steps of one change. Each is checked against the draft that the earlier ones leave. */
export class Plan {
  readonly draft: Draft = new Draft();
  readonly steps: Step[] = [];
  readonly contents: Content[] = [];
  readonly sandbox: Sandbox;
  readonly signal: AbortSignal;
  readonly slices: TimeSlices;
  /** The id of the change that this one reverses. */
  undoes: string | undefined;
  readonly #movesByCopy: boolean;
  #entries = 0;
  #heldBytes = 0;

  constructor(sandbox: Sandbox, signal: AbortSignal, movesByCopy: boolean) {
    this.#movesByCopy = movesByCopy;
    this.sandbox = sandbox;
    this.signal = signal;
    this.slices = new TimeSlices(signal);
  }

  /** The number by which steps know a content. */
  add(content: Content): number {
    return this.contents.push(content) - 1;
  }

  create(path: string, tree: Tree, copyOf?: string): void {
    if (this.draft.get(path)) throw occupied(path);
    const { device } = requireOpenFolder(this.draft, path);
    for (const node of tree) {
      const place = join(path, node.name);
      if (!this.sandbox.mayChange(place)) throw coveredByRule(path);
      const common = { attributes: node.attributes, device };
      if (node.kind === "directory") {
        this.draft.set(place, { ...common, kind: "directory", children: new Map() });
      } else if (node.kind === "link") {
        this.draft.set(place, { ...common, kind: "link", target: node.target });
      } else {
        const twin = node.twin === undefined ? undefined : this.draft.get(resolve(path, node.twin));
        if (twin?.kind === "file") twin.links += 1;
        const content = contentIn(this, node.content);
        this.draft.set(place, twin ?? { ...common, kind: "file", content, links: 1 });
      }
    }
    this.steps.push({ op: "create", path, tree, copyOf });
  }

  replace(path: string, content: Content): void {
    const file = requireFile(this.draft, path);
    requireWritable(path, file);
    requireReadable(file);
    const last = this.steps.at(-1);
    if (last?.op === "replace" && last.path === path) {
      this.#heldBytes -= bytesInMemory(contentIn(this, last.after));
      this.contents[last.after] = content;
    } else {
      const [before, after] = [this.add(file.content), this.add(content)];
      this.steps.push({ op: "replace", path, before, after });
    }
    file.content = content;
    this.#heldBytes += bytesInMemory(content);
    if (this.#heldBytes <= MAX_HELD_BYTES) return;
    const message = `One change may rewrite ${formatBytes(MAX_HELD_BYTES)} of text.`;
    throw new ToolError("too_large", message, { hint: "Edit fewer files at a time." });
  }

  async remove(path: string): Promise<Tree> {
    this.#requireLoose(path);
    const tree = await this.scan(path);
    const { device } = requireOpenFolder(this.draft, path);
    for (const { name } of tree) {
      const place = join(path, name);
      const item = requireItem(this.draft, place);
      if (item.kind === "directory" && item.device !== device) {
        throw new ToolError("unsupported", `${place} is where another file system is mounted.`);
      }
      // An undo may take away a read-only folder that a copy made.
      const isOwnCopy = this.undoes && isOwn(requireItem(this.draft, dirname(place)));
      if (!isOwnCopy) requireOpenFolder(this.draft, place);
    }
    if (!this.undoes) await findTwins(this, path, tree);
    this.draft.set(path, undefined);
    this.steps.push({ op: "remove", path, tree });
    return tree;
  }

  async move(from: string, to: string): Promise<void> {
    this.#requireLoose(from);
    const item = this.requireRoute(from, to);
    const [here, there] = [requireOpenFolder(this.draft, from), requireOpenFolder(this.draft, to)];
    if (here.device !== there.device || (this.#movesByCopy && here !== there)) {
      this.create(to, await this.scan(from), from);
      await this.remove(from);
      return;
    }
    // The system rewrites the `..` of a folder that gets another parent.
    if (item.kind === "directory" && here !== there) requireWritable(from, item);
    if (this.sandbox.hasDenyGlobs) {
      // A folder that cannot be read makes this throw, since it might hold anything.
      for await (const [name] of walk(this, from)) {
        if ([from, to].some((top) => this.sandbox.hides(join(top, name)))) {
          throw coveredByRule(from);
        }
      }
    }
    this.draft.set(from, undefined);
    this.draft.set(to, item);
    this.steps.push({ op: "move", path: from, to });
  }

  /** Returns what is to be moved or copied. */
  requireRoute(from: string, to: string): Item {
    const item = requireItem(this.draft, from);
    if (this.draft.get(to)) throw occupied(to);
    if (isInside(to, from)) {
      throw new ToolError("invalid_arguments", `${from} cannot be moved or copied into itself.`);
    }
    if (this.sandbox.holdsState(to)) throw coveredByRule(to);
    return item;
  }

  /** All that lies at `path`, or a refusal if part of it is hidden or cannot be copied. */
  async scan(path: string): Promise<Tree> {
    const tree: Tree = [];
    const firstNames = new Map<Item, string>();
    for await (const [name, item] of walk(this, path)) {
      const place = join(path, name);
      if (name && this.sandbox.hides(place)) throw coveredByRule(path);
      if (++this.#entries > MAX_ENTRIES) {
        throw new ToolError("too_large", `One change may copy or delete ${MAX_ENTRIES} entries.`, {
          hint: "Take one subfolder at a time.",
        });
      }
      const common = { name, attributes: item.attributes };
      if (item.kind === "special") throw notRegular(place);
      if (item.kind === "directory") tree.push({ ...common, kind: "directory" });
      if (item.kind === "link") tree.push({ ...common, kind: "link", target: item.target });
      if (item.kind !== "file") continue;
      requireReadable(item);
      tree.push({
        ...common,
        kind: "file",
        content: this.add(item.content),
        twin: firstNames.get(item),
      });
      if (item.links > 1 && !firstNames.has(item)) firstNames.set(item, name);
    }
    return tree;
  }

  #requireLoose(path: string): void {
    if (
      this.sandbox.directories.some(
        (each) => isInside(each.real, path) || isInside(each.path, path),
      )
    ) {
      throw accessDenied(`${path} is or holds an allowed directory`, "Name its entries instead.");
    }
    if (this.sandbox.holdsState(path)) throw coveredByRule(path);
  }
}

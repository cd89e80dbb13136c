import { dirname, join, resolve } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { accessDenied, isInside } from "../../sandbox/paths.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { TimeSlices } from "../../sandbox/time-slices.ts";
import { bytesInMemory, type Content } from "../journal/content.ts";
import { getContent } from "../journal/entry.ts";
import { type Step, type Tree, usedPaths } from "../journal/record.ts";
import { Overlay, type OverlayNode } from "./overlay.ts";
import {
  alreadyExistsError,
  deniedEntryError,
  isOwnedByUser,
  requireFile,
  requireNode,
  requireReadable,
  requireWritable,
  requireWritableParent,
  specialFileError,
} from "./permissions.ts";
import { findHardLinks, walk } from "./walk.ts";

const MAX_ENTRIES = 100_000;
/** An edited file stays in memory until the change is committed, so the total is limited. */
const MAX_HELD_BYTES = 512 * 1024 ** 2;

/**
 * The steps of one change. Each new step is checked against the overlay, which shows the result of
 * the earlier steps.
 */
export class Plan {
  readonly overlay: Overlay = new Overlay();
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

  /** The paths that the plan changes, and those on whose state it rests. */
  dependencies(): string[] {
    return [...new Set([...usedPaths(this.steps), ...this.overlay.dependencies()])];
  }

  /** Registers a content, and returns the index by which steps refer to it. */
  add(content: Content): number {
    return this.contents.push(content) - 1;
  }

  create(path: string, tree: Tree, copyOf?: string): void {
    if (this.overlay.get(path)) throw alreadyExistsError(path);
    const { device } = requireWritableParent(this.overlay, path);
    for (const node of tree) {
      const nodePath = join(path, node.name);
      if (!this.sandbox.mayChange(nodePath)) throw deniedEntryError(path);
      const common = { attributes: node.attributes, device };
      if (node.kind === "directory") {
        this.overlay.set(nodePath, { ...common, kind: "directory", children: new Map() });
      } else if (node.kind === "link") {
        this.overlay.set(nodePath, { ...common, kind: "link", target: node.target });
      } else {
        const twin =
          node.twin === undefined ? undefined : this.overlay.get(resolve(path, node.twin));
        if (twin?.kind === "file") twin.links += 1;
        const content = getContent(this, node.content);
        this.overlay.set(nodePath, twin ?? { ...common, kind: "file", content, links: 1 });
      }
    }
    this.steps.push({ op: "create", path, tree, copyOf });
  }

  replace(path: string, content: Content): void {
    const file = requireFile(this.overlay, path);
    requireWritable(path, file);
    requireReadable(file);
    const last = this.steps.at(-1);
    if (last?.op === "replace" && last.path === path) {
      this.#heldBytes -= bytesInMemory(getContent(this, last.after));
      this.contents[last.after] = content;
    } else {
      const before = this.add(file.content);
      const after = this.add(content);
      this.steps.push({ op: "replace", path, before, after });
    }
    file.content = content;
    this.#heldBytes += bytesInMemory(content);
    if (this.#heldBytes <= MAX_HELD_BYTES) return;
    const message = `One change may rewrite ${formatBytes(MAX_HELD_BYTES)} of text.`;
    throw new ToolError("too_large", message, { hint: "Edit fewer files at a time." });
  }

  async remove(path: string): Promise<Tree> {
    this.#requireRemovable(path);
    const tree = await this.scan(path);
    const { device } = requireWritableParent(this.overlay, path);
    for (const { name } of tree) {
      const nodePath = join(path, name);
      const item = requireNode(this.overlay, nodePath);
      if (item.kind === "directory" && item.device !== device) {
        throw new ToolError("unsupported", `${nodePath} is where another file system is mounted.`);
      }
      // An undo may remove a read-only folder that a copy created.
      const isOwnCopy = this.undoes && isOwnedByUser(requireNode(this.overlay, dirname(nodePath)));
      if (!isOwnCopy) requireWritableParent(this.overlay, nodePath);
    }
    if (!this.undoes) await findHardLinks(this, path, tree);
    this.overlay.set(path, undefined);
    this.steps.push({ op: "remove", path, tree });
    return tree;
  }

  async move(from: string, to: string): Promise<void> {
    this.#requireRemovable(from);
    const item = this.requireValidDestination(from, to);
    const sourceFolder = requireWritableParent(this.overlay, from);
    const targetFolder = requireWritableParent(this.overlay, to);
    if (
      sourceFolder.device !== targetFolder.device ||
      (this.#movesByCopy && sourceFolder !== targetFolder)
    ) {
      this.create(to, await this.scan(from), from);
      await this.remove(from);
      return;
    }
    // When a folder gets another parent, the system rewrites its `..` entry, which needs write
    // permission.
    if (item.kind === "directory" && sourceFolder !== targetFolder) requireWritable(from, item);
    if (this.sandbox.hasDenyGlobs) {
      // An unreadable folder makes the walk throw. That is intended: the folder might hold a denied
      // file.
      for await (const [name] of walk(this, from)) {
        if ([from, to].some((root) => this.sandbox.hides(join(root, name)))) {
          throw deniedEntryError(from);
        }
      }
    }
    this.overlay.set(from, undefined);
    this.overlay.set(to, item);
    this.steps.push({ op: "move", path: from, to });
  }

  /** Checks that `from` can be moved or copied to `to`, and returns the node at `from`. */
  requireValidDestination(from: string, to: string): OverlayNode {
    const item = requireNode(this.overlay, from);
    if (this.overlay.get(to)) throw alreadyExistsError(to);
    if (isInside(to, from)) {
      throw new ToolError("invalid_arguments", `${from} cannot be moved or copied into itself.`);
    }
    if (this.sandbox.holdsState(to)) throw deniedEntryError(to);
    return item;
  }

  /** Lists everything at and below `path`. Throws if an entry is hidden or cannot be copied. */
  async scan(path: string): Promise<Tree> {
    const tree: Tree = [];
    const firstNames = new Map<OverlayNode, string>();
    for await (const [name, item] of walk(this, path)) {
      const nodePath = join(path, name);
      if (name && this.sandbox.hides(nodePath)) throw deniedEntryError(path);
      if (++this.#entries > MAX_ENTRIES) {
        throw new ToolError("too_large", `One change may copy or delete ${MAX_ENTRIES} entries.`, {
          hint: "Take one subfolder at a time.",
        });
      }
      const common = { name, attributes: item.attributes };
      if (item.kind === "special") throw specialFileError(nodePath);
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

  /** Refuses a path that holds an allowed directory or the state directory. */
  #requireRemovable(path: string): void {
    if (
      this.sandbox.directories.some(
        (each) => isInside(each.real, path) || isInside(each.path, path),
      )
    ) {
      throw accessDenied(`${path} is or holds an allowed directory`, "Name its entries instead.");
    }
    if (this.sandbox.holdsState(path)) throw deniedEntryError(path);
  }
}

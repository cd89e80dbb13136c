import { dirname, join, relative } from "node:path";
import { isInside } from "../../sandbox/paths.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Tree } from "../journal/record.ts";
import type { OverlayContext } from "./compare.ts";
import type { OverlayNode } from "./overlay.ts";
import { requireNode } from "./permissions.ts";

const MAX_SEARCHED_ENTRIES = 20_000;

/**
 * Yields each entry at and below `root` with its relative name, breadth first. Links are not
 * followed.
 */
export async function* walk(
  { overlay, slices }: OverlayContext,
  root: string,
): AsyncGenerator<[string, OverlayNode]> {
  const pending = [""];
  for (const name of pending) {
    if (slices.isExpired) await slices.next();
    yield [name, requireNode(overlay, join(root, name))];
    for (const child of overlay.names(join(root, name))) pending.push(join(name, child));
  }
}

/**
 * For each file of `tree` that has a hard link outside the tree, records that other name as its
 * `twin`, so that an undo can link the two again. The system keeps no list of a file's names, so
 * the entries nearest to the tree are searched.
 */
export async function findHardLinks(
  { overlay, slices, sandbox }: OverlayContext & { sandbox: Sandbox },
  root: string,
  tree: Tree,
): Promise<void> {
  const wanted = new Map<OverlayNode, { twin?: string | undefined }>();
  for (const node of tree) {
    const item = overlay.get(join(root, node.name));
    if (node.kind !== "file" || item?.kind !== "file") continue;
    item.links -= 1;
    if (item.links === 0) wanted.delete(item);
    else if (node.twin === undefined) wanted.set(item, node);
  }
  const pending = new Set([dirname(root), ...sandbox.directories.map(({ real }) => real)]);
  let searched = 0;
  for (const path of pending) {
    if (wanted.size === 0 || ++searched > MAX_SEARCHED_ENTRIES) return;
    if (slices.isExpired) await slices.next();
    if (isInside(path, root) || !sandbox.mayChange(path)) continue;
    try {
      const item = requireNode(overlay, path);
      const node = wanted.get(item);
      if (node) node.twin = relative(root, path);
      wanted.delete(item);
      for (const name of overlay.names(path)) pending.add(join(path, name));
    } catch {
      // An unreadable entry is skipped, because an undo could not link to it either.
    }
  }
}

import { dirname, join, relative } from "node:path";
import type { Tree } from "../journal/record.ts";
import { isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { TimeSlices } from "../scheduling/time-slices.ts";
import type { Draft, Item } from "./draft.ts";
import { requireItem } from "./permissions.ts";

const MAX_SEARCHED_ENTRIES = 20_000;

interface Ground {
  draft: Draft;
  slices: TimeSlices;
}

/** Each entry at and below `top` with its name from there, level by level. No link is followed. */
export async function* walk(
  { draft, slices }: Ground,
  top: string,
): AsyncGenerator<[string, Item]> {
  const pending = [""];
  for (const name of pending) {
    if (slices.isUsedUp) await slices.next();
    yield [name, requireItem(draft, join(top, name))];
    for (const child of draft.names(join(top, name))) pending.push(join(name, child));
  }
}

/**
 * Notes, for each file of a tree that has hard links outside it, one of those names, so that an
 * undo can link the two again. The system keeps no list of them, so the nearest entries are searched.
 */
export async function findTwins(
  { draft, slices, sandbox }: Ground & { sandbox: Sandbox },
  top: string,
  tree: Tree,
): Promise<void> {
  const wanted = new Map<Item, { twin?: string | undefined }>();
  for (const node of tree) {
    const item = draft.get(join(top, node.name));
    if (node.kind !== "file" || item?.kind !== "file") continue;
    item.links -= 1;
    if (item.links === 0) wanted.delete(item);
    else if (node.twin === undefined) wanted.set(item, node);
  }
  const pending = new Set([dirname(top), ...sandbox.directories.map(({ real }) => real)]);
  let searched = 0;
  for (const path of pending) {
    if (wanted.size === 0 || ++searched > MAX_SEARCHED_ENTRIES) return;
    if (slices.isUsedUp) await slices.next();
    if (isInside(path, top) || !sandbox.mayChange(path)) continue;
    try {
      const item = requireItem(draft, path);
      const node = wanted.get(item);
      if (node) node.twin = relative(top, path);
      wanted.delete(item);
      for (const name of draft.names(path)) pending.add(join(path, name));
    } catch {
      // What cannot be read could not be linked to either.
    }
  }
}

import { systemCodeOf } from "@org/mcp-shared";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
import { type Entry, entriesOf } from "./entries.ts";
import type { Matcher } from "./glob.ts";

/** Indentation alone would fill a result not far below this depth. */
export const MAX_TREE_DEPTH = 32;

interface Branch {
  entry: Entry;
  parent: Branch | undefined;
  childCount: number;
  /** The error code of a folder that could not be read. */
  failure?: string;
}

interface TreeNode {
  name: string;
  type: "file" | "directory";
  children?: TreeNode[];
  /** How many of a directory's entries this tree leaves out. */
  omitted?: number;
  skipped?: string;
}

/** The first `limit` entries below `folder`, level by level, so that a cut loses only depth. */
export async function breadthFirst(
  sandbox: Sandbox,
  folder: string,
  { excludes, limit }: { excludes: Matcher; limit: number },
  signal: AbortSignal,
): Promise<Branch[]> {
  const branches: Branch[] = [];
  const open = (parent: Branch | undefined): number => {
    const entries = entriesOf(sandbox, parent?.entry ?? folder).filter(
      ({ relative }) => !excludes(relative),
    );
    for (const entry of entries.slice(0, limit - branches.length)) {
      if (entry.depth <= MAX_TREE_DEPTH) branches.push({ entry, parent, childCount: 0 });
    }
    return entries.length;
  };

  open(undefined);
  const slices = new TimeSlices(signal);
  // The list is its own queue: the loop also visits what `open` adds to it.
  for (const branch of branches) {
    if (branch.entry.kind !== "directory") continue;
    if (slices.isUsedUp) await slices.next();
    try {
      branch.childCount = open(branch);
    } catch (error) {
      branch.failure = systemCodeOf(error) ?? "unknown";
    }
  }
  return branches;
}

/** Nests `branches` under the folders that lead to them. */
export function nest(branches: Branch[]): TreeNode[] {
  const top: TreeNode[] = [];
  const nodes = new Map<Branch, TreeNode>();
  const place = (branch: Branch): TreeNode => {
    const placed = nodes.get(branch);
    if (placed) return placed;
    const { name, kind } = branch.entry;
    const node: TreeNode =
      kind === "directory" ? { name, type: kind, children: [] } : { name, type: "file" };
    nodes.set(branch, node);
    (branch.parent ? place(branch.parent).children : top)?.push(node);
    return node;
  };
  for (const branch of branches) place(branch);

  for (const [{ childCount, failure }, node] of nodes) {
    const omitted = childCount - (node.children?.length ?? 0);
    if (omitted > 0) node.omitted = omitted;
    if (failure) node.skipped = `could not be read (${failure})`;
  }
  return top;
}

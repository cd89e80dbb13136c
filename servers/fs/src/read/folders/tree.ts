import { systemCodeOf } from "@org/mcp-shared";
import type { Matcher } from "../../sandbox/glob.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Entry, listEntries } from "./entries.ts";

/** A tree much deeper than this would fill a result with indentation alone. */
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
  /** The number of the directory's entries that the tree leaves out. */
  omitted?: number;
  skipped?: string;
}

/**
 * Lists the first `limit` entries below `folder`, level by level, so that a cut result loses only
 * the deepest entries.
 */
export async function breadthFirst(
  sandbox: Sandbox,
  folder: string,
  { excludes, limit }: { excludes: Matcher; limit: number },
  signal: AbortSignal,
): Promise<Branch[]> {
  const branches: Branch[] = [];
  const expand = (parent: Branch | undefined): number => {
    const entries = listEntries(sandbox, parent?.entry ?? folder).filter(
      ({ relative }) => !excludes(relative),
    );
    for (const entry of entries.slice(0, limit - branches.length)) {
      if (entry.depth <= MAX_TREE_DEPTH) branches.push({ entry, parent, childCount: 0 });
    }
    return entries.length;
  };

  expand(undefined);
  const slices = new TimeSlices(signal);
  // The list is also the queue: the loop visits the branches that `expand` adds while it runs.
  for (const branch of branches) {
    if (branch.entry.kind !== "directory") continue;
    if (slices.isExpired) await slices.next();
    try {
      branch.childCount = expand(branch);
    } catch (error) {
      branch.failure = systemCodeOf(error) ?? "unknown";
    }
  }
  return branches;
}

/** Builds the nested tree of `branches`, including the folders that lead to them. */
export function buildTree(branches: Branch[]): TreeNode[] {
  const roots: TreeNode[] = [];
  const nodes = new Map<Branch, TreeNode>();
  const addNode = (branch: Branch): TreeNode => {
    const existing = nodes.get(branch);
    if (existing) return existing;
    const { name, kind } = branch.entry;
    const node: TreeNode =
      kind === "directory" ? { name, type: kind, children: [] } : { name, type: "file" };
    nodes.set(branch, node);
    (branch.parent ? addNode(branch.parent).children : roots)?.push(node);
    return node;
  };
  for (const branch of branches) addNode(branch);

  for (const [{ childCount, failure }, node] of nodes) {
    const omitted = childCount - (node.children?.length ?? 0);
    if (omitted > 0) node.omitted = omitted;
    if (failure) node.skipped = `could not be read (${failure})`;
  }
  return roots;
}

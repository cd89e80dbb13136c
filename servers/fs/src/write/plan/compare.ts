// Checks whether files still hold what a change expects to find in them.
import { join } from "node:path";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Content, hasSameBytes, readChunks } from "../journal/content.ts";
import { type Change, getContent } from "../journal/entry.ts";
import type { Tree } from "../journal/record.ts";
import type { Overlay } from "./overlay.ts";

export interface OverlayContext {
  overlay: Overlay;
  slices: TimeSlices;
}

export async function holdsContent(
  { overlay, slices }: OverlayContext,
  path: string,
  expected: Content,
): Promise<boolean> {
  const item = overlay.get(path);
  return item?.kind === "file" && hasSameBytes(item.content, expected, slices);
}

/** Whether `path` holds exactly `tree`. The temporary files of `change` itself are ignored. */
export async function holdsTree(
  context: OverlayContext,
  path: string,
  tree: Tree,
  change: Change,
): Promise<boolean> {
  const { overlay, slices } = context;
  const names = new Set(tree.map(({ name }) => name));
  for (const node of tree) {
    if (slices.isExpired) await slices.next();
    const nodePath = join(path, node.name);
    const item = overlay.get(nodePath);
    if (item?.kind !== node.kind) return false;
    if (node.kind === "link" && overlay.readLink(nodePath) !== node.target) return false;
    if (
      node.kind === "file" &&
      !(await holdsContent(context, nodePath, getContent(change, node.content)))
    ) {
      return false;
    }
    const isKnown = (child: string): boolean =>
      names.has(join(node.name, child)) || child.startsWith(temporaryPrefix(change));
    if (!overlay.names(nodePath).every(isKnown)) return false;
  }
  return true;
}

export function temporaryPrefix({ id }: Change): string {
  return `.mcp-fs-${id}-`;
}

/**
 * Whether `found` can be the result of an interrupted write in place: each of its bytes equals the
 * byte at that position in `before` or in `after`.
 */
export function isTornWrite(found: Content, before: Content, after: Content): boolean {
  const sizes = [before.size, after.size];
  if (found.size < Math.min(...sizes) || found.size > Math.max(...sizes)) return false;
  const beforeReader = new ByteReader(before);
  const afterReader = new ByteReader(after);
  try {
    for (const chunk of readChunks(found)) {
      const oldBytes = beforeReader.take(chunk.length);
      const newBytes = afterReader.take(chunk.length);
      if (chunk.equals(oldBytes) || chunk.equals(newBytes)) continue;
      if (chunk.some((byte, at) => byte !== oldBytes[at] && byte !== newBytes[at])) return false;
    }
    return true;
  } finally {
    beforeReader.close();
    afterReader.close();
  }
}

class ByteReader {
  readonly #chunks: Generator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(content: Content) {
    this.#chunks = readChunks(content);
  }

  take(count: number): Buffer {
    while (this.#rest.length < count) {
      const next = this.#chunks.next();
      if (next.done) break;
      this.#rest = Buffer.concat([this.#rest, next.value]);
    }
    const taken = this.#rest.subarray(0, count);
    this.#rest = this.#rest.subarray(count);
    return taken;
  }

  close(): void {
    this.#chunks.return(undefined);
  }
}

import { join } from "node:path";
import { type Content, chunksOf, isSame } from "../journal/content.ts";
import { type Change, contentIn } from "../journal/entry.ts";
import type { Tree } from "../journal/record.ts";
import type { TimeSlices } from "../scheduling/time-slices.ts";
import type { Draft } from "./draft.ts";

interface Ground {
  draft: Draft;
  slices: TimeSlices;
}

export async function holdsContent(
  { draft, slices }: Ground,
  path: string,
  expected: Content,
): Promise<boolean> {
  const item = draft.get(path);
  return item?.kind === "file" && isSame(item.content, expected, slices);
}

/** Whether just `tree` lies at `path`, apart from what the change itself has set aside there. */
export async function holdsTree(
  ground: Ground,
  path: string,
  tree: Tree,
  change: Change,
): Promise<boolean> {
  const { draft, slices } = ground;
  const names = new Set(tree.map(({ name }) => name));
  for (const node of tree) {
    if (slices.isUsedUp) await slices.next();
    const place = join(path, node.name);
    const item = draft.get(place);
    if (item?.kind !== node.kind) return false;
    if (node.kind === "link" && draft.targetOf(place) !== node.target) return false;
    if (
      node.kind === "file" &&
      !(await holdsContent(ground, place, contentIn(change, node.content)))
    ) {
      return false;
    }
    const isKnown = (child: string): boolean =>
      names.has(join(node.name, child)) || child.startsWith(temporaryPrefix(change));
    if (!draft.names(place).every(isKnown)) return false;
  }
  return true;
}

export function temporaryPrefix({ id }: Change): string {
  return `.mcp-fs-${id}-`;
}

/** Whether every byte is that of `before` or of `after`, as a broken-off write in place leaves them. */
export function isBlend(found: Content, before: Content, after: Content): boolean {
  const sizes = [before.size, after.size];
  if (found.size < Math.min(...sizes) || found.size > Math.max(...sizes)) return false;
  const [old, fresh] = [new ByteReader(before), new ByteReader(after)];
  try {
    for (const chunk of chunksOf(found)) {
      const [a, b] = [old.take(chunk.length), fresh.take(chunk.length)];
      if (chunk.equals(a) || chunk.equals(b)) continue;
      if (chunk.some((byte, at) => byte !== a[at] && byte !== b[at])) return false;
    }
    return true;
  } finally {
    old.close();
    fresh.close();
  }
}

class ByteReader {
  readonly #chunks: Generator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(content: Content) {
    this.#chunks = chunksOf(content);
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

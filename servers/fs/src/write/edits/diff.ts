const MAX_DIFF_MS = 2000;
const CONTEXT_LINES = 4;
/**
 * The diff algorithm may place a change among equal lines further down than where it was made, so
 * it gets this many lines on each side.
 */
const MARGIN_LINES = 200;

/** A unified diff with the same headers as the official filesystem server's. */
export async function unifiedDiff(path: string, before: string, after: string): Promise<string> {
  const { formatPatch, structuredPatch } = await import("diff");
  const { start, tail, linesAbove } = changedPart(before, after);
  const oldPart = before.slice(start, before.length - tail);
  const newPart = after.slice(start, after.length - tail);
  const options = { context: CONTEXT_LINES, timeout: MAX_DIFF_MS };
  const patch = structuredPatch(path, path, oldPart, newPart, "original", "modified", options);
  if (!patch) return `Index: ${path}\nToo many lines differ to show them as a diff.\n`;
  for (const hunk of patch.hunks) {
    hunk.oldStart += linesAbove;
    hunk.newStart += linesAbove;
  }
  return formatPatch(patch);
}

export function isEmptyDiff(diff: string): boolean {
  return /^Index: .*\n=+\n--- .*\n\+{3} .*\n$/.test(diff);
}

/**
 * Finds the whole lines around everything that differs, so that a small edit of a large file is
 * quick to diff.
 */
function changedPart(
  before: string,
  after: string,
): { start: number; tail: number; linesAbove: number } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start += 1;
  let tail = 0;
  while (
    tail < shorter - start &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  ) {
    tail += 1;
  }

  let end = before.length - tail;
  for (let line = 0; line < MARGIN_LINES; line++) {
    start = start < 2 ? 0 : before.lastIndexOf("\n", start - 2) + 1;
    end = before.indexOf("\n", end) + 1 || before.length;
  }
  let linesAbove = 0;
  for (let at = 0; at < start; at = before.indexOf("\n", at) + 1) linesAbove += 1;
  return { start, tail: before.length - end, linesAbove };
}

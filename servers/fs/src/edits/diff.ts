const MAX_DIFF_MS = 2000;

/** A unified diff with the official server's headers. */
export async function unifiedDiff(path: string, before: string, after: string): Promise<string> {
  const { createTwoFilesPatch } = await import("diff");
  const patch = createTwoFilesPatch(path, path, before, after, "original", "modified", {
    timeout: MAX_DIFF_MS,
  });
  return patch ?? `Index: ${path}\nToo many lines differ to show them as a diff.\n`;
}

import nativePath, { type PlatformPath } from "node:path";
import { expandHome, ToolError } from "@org/mcp-shared";

/** Whether `path` is `folder` or lies below it. Both must be absolute and normalized. */
export function isInside(
  path: string,
  folder: string,
  { sep }: PlatformPath = nativePath,
): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Makes a caller's path absolute and removes `..` from it, without touching the disk. */
export function toAbsolute(
  requested: string,
  base: string,
  platform: PlatformPath = nativePath,
): string {
  if (requested.includes("\0") || !requested.isWellFormed()) {
    throw new ToolError("invalid_arguments", "A path cannot hold NUL or half of a character.");
  }
  if (/^file:\/\//i.test(requested)) {
    throw new ToolError("invalid_arguments", `${requested} is a URI.`, {
      hint: "Give a plain path.",
    });
  }
  const isWindows = platform.sep === "\\";
  if (!isWindows && /^[a-z]:[\\/]/i.test(requested)) {
    throw accessDenied(`Windows-style path received on a POSIX host: ${requested}`);
  }
  const absolute = platform.resolve(base, expandHome(requested));
  // On Windows, `.env::$DATA` is another name for `.env`, and no deny rule would match it.
  if (isWindows && absolute.includes(":", 2)) {
    throw accessDenied(`path names an alternate data stream: ${requested}`);
  }
  if (
    isWindows &&
    absolute.slice(platform.parse(absolute).root.length).split("\\").some(isAliasOnWindows)
  ) {
    throw accessDenied(`path has a name that Windows reads as another: ${requested}`);
  }
  return absolute;
}

/** Windows drops a final dot or space, and treats some names as devices in any folder. */
function isAliasOnWindows(name: string): boolean {
  return /[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}

export function accessDenied(
  reason: string,
  hint = "Use a path inside one of the directories that list_allowed_directories shows.",
): ToolError {
  return new ToolError("permission_denied", `Access denied - ${reason}`, { hint });
}

/** Gives names that differ only in their Unicode form one spelling. */
export function normalizeForm(name: string): string {
  return name.normalize("NFC");
}

/** Also replaces look-alike spaces, such as the narrow one in the names of macOS screenshots. */
export function normalizeSpaces(name: string): string {
  return normalizeForm(name).replace(/\p{Zs}/gu, " ");
}

/**
 * Also ignores letter case outside Linux. A false match is harmless, because the real path is
 * checked exactly afterwards.
 */
export function normalizePath(path: string, platform: NodeJS.Platform = process.platform): string {
  return platform === "linux" ? normalizeForm(path) : normalizeForm(path).toLowerCase();
}

import nativePath, { type PlatformPath } from "node:path";
import { expandHome, ToolError } from "@org/mcp-shared";

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(
  path: string,
  folder: string,
  { sep }: PlatformPath = nativePath,
): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** A caller's path, made absolute and free of `..` without touching the disk. */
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
  // `.env::$DATA` is another name for `.env`, and one that no deny rule would match.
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

/** Windows drops a last dot or space, and takes some names for devices in any folder. */
function isAliasOnWindows(name: string): boolean {
  return /[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}

export function accessDenied(
  reason: string,
  hint = "Use a path inside one of the directories that list_allowed_directories shows.",
): ToolError {
  return new ToolError("permission_denied", `Access denied - ${reason}`, { hint });
}

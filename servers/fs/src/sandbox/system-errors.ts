import { type ErrorCode, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";

type Translation = [code: ErrorCode, hint: string];

const FORBIDDEN: Translation = [
  "permission_denied",
  "The system forbids this. Ask the user to change the permissions.",
];
const DISK_FULL: Translation = ["too_large", "Ask the user to free some disk space."];
const BUSY: Translation = ["conflict", "Another program is using it. Try again later."];
const OVERLOADED: Translation = ["rate_limited", "Make fewer calls at once."];
const UNKNOWN: Translation = ["unsupported", "The file system refused this. Tell the user."];

const TRANSLATIONS: Record<string, Translation> = {
  ENOENT: ["not_found", "Find the right name with list_directory or search_files."],
  ENOTDIR: [
    "invalid_arguments",
    "The path uses a file as a directory. Check it with get_file_info.",
  ],
  EISDIR: ["invalid_arguments", "Name a file. list_directory shows those in a directory."],
  ENAMETOOLONG: ["invalid_arguments", "Use a shorter name."],
  EINVAL: ["invalid_arguments", "The file system does not accept this name. Use another."],
  ELOOP: ["invalid_arguments", "Use the path that the link should lead to."],
  EEXIST: ["already_exists", "Choose another name."],
  ENOTEMPTY: ["already_exists", "Choose another name."],
  EXDEV: [
    "unsupported",
    "The system cannot rename this. Copy it with apply_changes, or ask the user.",
  ],
  EIO: ["upstream_unavailable", "The disk failed to answer. Try again later."],
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EROFS: FORBIDDEN,
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EFBIG: DISK_FULL,
  EBUSY: BUSY,
  ETXTBSY: BUSY,
  EMFILE: OVERLOADED,
  ENFILE: OVERLOADED,
};

/**
 * Makes the error that the operating system would give, for a fault that is found before the system
 * call.
 */
export function systemError(systemCode: string, cause: string): ToolError {
  const [code, hint] = TRANSLATIONS[systemCode] ?? UNKNOWN;
  return new ToolError(code, `${systemCode}: ${cause}`, { hint });
}

/**
 * Rethrows an operating system error as a `ToolError` with Node's message, and any other error
 * unchanged.
 */
export function rethrowTranslated(error: unknown): never {
  if (!(error instanceof Error && "syscall" in error)) throw error;
  const [code, hint] = TRANSLATIONS[systemCodeOf(error) ?? ""] ?? UNKNOWN;
  throw new ToolError(code, messageOf(error), { hint, cause: error });
}

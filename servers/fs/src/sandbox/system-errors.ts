import { type ErrorCode, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";

type Meaning = [code: ErrorCode, hint: string];

const FORBIDDEN: Meaning = [
  "permission_denied",
  "The system forbids this. Ask the user to change the permissions.",
];
const FULL: Meaning = ["too_large", "Ask the user to free some disk space."];
const BUSY: Meaning = ["conflict", "Another program is using it. Try again later."];
const OVERLOADED: Meaning = ["rate_limited", "Make fewer calls at once."];
const UNKNOWN: Meaning = ["unsupported", "The file system refused this. Tell the user."];

const MEANINGS: Record<string, Meaning> = {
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
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: FULL,
  EBUSY: BUSY,
  ETXTBSY: BUSY,
  EMFILE: OVERLOADED,
  ENFILE: OVERLOADED,
};

/** What the system would answer, for a fault that is found before it is asked. */
export function systemError(systemCode: string, cause: string): ToolError {
  const [code, hint] = MEANINGS[systemCode] ?? UNKNOWN;
  return new ToolError(code, `${systemCode}: ${cause}`, { hint });
}

/** Rethrows an error of the operating system as a `ToolError` in Node's wording, and others as they are. */
export function rethrowTranslated(error: unknown): never {
  if (!(error instanceof Error && "syscall" in error)) throw error;
  const [code, hint] = MEANINGS[systemCodeOf(error) ?? ""] ?? UNKNOWN;
  throw new ToolError(code, messageOf(error), { hint, cause: error });
}

/** Every error code, with the hint that an error gets when its thrower gives none. */
export const ERROR_CODES = {
  invalid_arguments: "Correct the arguments and call again.",
  not_found: "Check the name and call again.",
  already_exists: "Choose another name.",
  permission_denied: "Ask the user to allow this in the server's settings.",
  conflict: "Read the current state, then call again.",
  too_large: "Ask for less at a time.",
  unsupported: "Reach the goal another way.",
  timeout: "Ask for less, or ask the user to raise --timeout.",
  rate_limited: "Wait, then call again.",
  upstream_unavailable: "Try again later.",
  not_configured: "Ask the user to complete the server's settings.",
  query_failed: "Correct the query and call again.",
  confirmation_required: "Show this to the user. If they agree, call again with confirm: true.",
  declined: "Do not repeat the call unless the user asks for it.",
  internal: "This is a bug in the server. Its log has the details.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

const RETRYABLE: ReadonlySet<ErrorCode> = new Set([
  "timeout",
  "rate_limited",
  "upstream_unavailable",
]);

/** The shape of every error: `_meta.error` of a failed call, and `data` of a JSON-RPC error. */
export interface ErrorShape {
  code: ErrorCode;
  message: string;
  hint: string;
  retryable: boolean;
  details?: Record<string, unknown>;
}

export interface ToolErrorOptions {
  /** What the caller should do next. */
  hint?: string;
  /** Whether the same call may succeed later. The default depends on the error code. */
  retryable?: boolean;
  details?: Record<string, unknown>;
  cause?: unknown;
}

/**
 * An expected failure. The library reports anything else that a handler throws as a bug, with the
 * code `internal`.
 *
 * @example
 * throw new ToolError("not_found", `There is no note "${title}".`, { hint: "Call list_notes." });
 */
export class ToolError extends Error {
  override readonly name = "ToolError";
  readonly code: ErrorCode;
  readonly hint: string;
  readonly retryable: boolean;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: ErrorCode, message: string, options: ToolErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.hint = options.hint ?? ERROR_CODES[code];
    this.retryable = options.retryable ?? RETRYABLE.has(code);
    this.details = options.details;
  }

  toJSON(): ErrorShape {
    const { code, message, hint, retryable, details } = this;
    return { code, message, hint, retryable, ...(details && { details }) };
  }
}

/**
 * Returns the message of any thrown value, which need not be an `Error`.
 *
 * @example
 * messageOf(new Error("Disk full")); // "Disk full"
 */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Returns the `code` of a system or driver error.
 *
 * @example
 * if (systemCodeOf(error) === "ENOENT") throw new ToolError("not_found", `${path} is missing.`);
 */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string"
    ? error.code
    : undefined;
}

/**
 * Awaits optional work, and returns its `ToolError` instead of throwing it. Bugs and cancellation
 * are still thrown.
 *
 * @example
 * const news = await orToolError(loadNews(symbol, signal), signal);
 * if (news instanceof ToolError) notes.push(`The news is missing: ${news.message}`);
 */
export async function orToolError<Value>(
  work: Promise<Value>,
  signal: AbortSignal,
): Promise<Value | ToolError> {
  try {
    return await work;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ToolError) return error;
    throw error;
  }
}

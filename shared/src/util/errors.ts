/** Every error code, with the next step that is offered when the thrower names none. */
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

const PASSING: ReadonlySet<ErrorCode> = new Set([
  "timeout",
  "rate_limited",
  "upstream_unavailable",
]);

/** The one error shape: `_meta.error` of a failed call, and `data` of a JSON-RPC error. */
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
  /** Whether the same call may succeed later. The default follows the code. */
  retryable?: boolean;
  details?: Record<string, unknown>;
  cause?: unknown;
}

/** An expected failure. Anything else that a handler throws is a bug, reported as `internal`. */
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
    this.retryable = options.retryable ?? PASSING.has(code);
    this.details = options.details;
  }

  toJSON(): ErrorShape {
    const { code, message, hint, retryable, details } = this;
    return { code, message, hint, retryable, ...(details && { details }) };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or driver error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string"
    ? error.code
    : undefined;
}

/** The result of work that the caller can do without, or why it failed. A bug or an abort is thrown. */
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

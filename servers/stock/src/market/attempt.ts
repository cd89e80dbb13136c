import { ToolError } from "@org/mcp-shared";

/** The result of work that the caller can do without, or why it failed. A bug or an abort is thrown. */
export async function attempt<Value>(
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

import type { JsonObject } from "@org/mcp-shared/json";
import type { Inspection } from "../inspect/inspect.ts";

export interface Finding {
  /** An error fails the check. A warning fails the check only with `--strict`. */
  severity: "error" | "warning";
  /** The tool, the method, or the place in a schema that the finding is about. */
  where: string;
  message: string;
}

export type Rule = (survey: Inspection) => Iterable<Finding>;

export function error(where: string, message: string): Finding {
  return { severity: "error", where, message };
}

export function warning(where: string, message: string): Finding {
  return { severity: "warning", where, message };
}

/** The tools of every era, because a server may list different tools in each era. */
export function allTools({ sessions }: Inspection): JsonObject[] {
  return sessions.flatMap(({ tools }) => tools);
}

import type { JsonObject } from "@org/mcp-shared/json";
import type { Survey } from "./survey.ts";

export interface Finding {
  /** An error fails the check, and a warning does so only with `--strict`. */
  severity: "error" | "warning";
  /** The tool, method or place in a schema. */
  where: string;
  message: string;
}

export type Rule = (survey: Survey) => Iterable<Finding>;

export function error(where: string, message: string): Finding {
  return { severity: "error", where, message };
}

export function warning(where: string, message: string): Finding {
  return { severity: "warning", where, message };
}

/** The tools of every era, since a server may show each a different list. */
export function toolsOf({ visits }: Survey): JsonObject[] {
  return visits.flatMap(({ tools }) => tools);
}

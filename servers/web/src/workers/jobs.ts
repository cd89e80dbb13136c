import type { Conversion } from "../html/convert.ts";
import type { MatchQuestion } from "../markdown/matches.ts";
import type { RobotsQuestion } from "../pages/robots-rules.ts";

export type ConversionJob =
  ({ kind: "html" | "feed" | "markdown" } & Conversion) | { kind: "document"; bytes: Uint8Array };

/** Work whose cost a site controls, and which therefore stays off the main thread. */
export type Job =
  ConversionJob | ({ kind: "matches" } & MatchQuestion) | ({ kind: "robots" } & RobotsQuestion);

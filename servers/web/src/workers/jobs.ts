import type { Conversion } from "../html/convert.ts";
import type { RobotsQuestion } from "../pages/robots-rules.ts";

/** Work whose cost a site controls, and which therefore stays off the main thread. */
export type Job = ({ kind: "convert" } & Conversion) | ({ kind: "robots" } & RobotsQuestion);

export type Outcome = { value: unknown } | { limit: string };

/** Thrown by a job that meets a stated limit. Its message lacks a subject: "has too many …". */
export class LimitError extends Error {}

import type { Conversion } from "../html/convert.ts";
import type { RobotsQuestion } from "../pages/robots-rules.ts";

/** Work whose cost a site controls, and which therefore stays off the main thread. */
export type Job = ({ kind: "convert" } & Conversion) | ({ kind: "robots" } & RobotsQuestion);

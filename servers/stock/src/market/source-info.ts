import * as z from "zod";

/** What every answer says about where it came from. */
export const sourceInfo = z.object({
  source: z.string(),
  stale: z.boolean().optional().describe("Every provider failed, so this is an earlier answer."),
  ageSeconds: z.number().optional().describe("Of a stale answer."),
  notes: z.array(z.string()),
});
export type SourceInfo = z.output<typeof sourceInfo>;

/**
 * What the fallback chain adds to an answer: why providers were skipped, and whether it is stale.
 */
export type FallbackInfo = Omit<SourceInfo, "source">;

export function withFallbackInfo<Answer extends SourceInfo>(
  answer: Answer,
  info: FallbackInfo,
): Answer {
  return { ...answer, ...info, notes: [...answer.notes, ...info.notes] };
}

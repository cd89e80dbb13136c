import * as z from "zod";

/** What every answer says about where it came from. */
export const sourced = z.object({
  source: z.string(),
  stale: z.boolean().optional().describe("Every provider failed, so this is an earlier answer."),
  ageSeconds: z.number().optional().describe("Of a stale answer."),
  notes: z.array(z.string()),
});
export type Sourced = z.output<typeof sourced>;

/** What is learnt about an answer on the way to it. */
export type Remarks = Omit<Sourced, "source">;

export function withRemarks<About extends Sourced>(about: About, remarks: Remarks): About {
  return { ...about, ...remarks, notes: [...about.notes, ...remarks.notes] };
}

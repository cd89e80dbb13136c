import * as z from "zod";
import { CONCEPTS } from "./concepts.ts";

/** Press releases and proxy statements repeat figures too, but are not the accounts. */
const REPORT = /^(10-[KQ]T?|20-F|40-F)(\/A)?$/;

const day = z.iso.date();
const filedFact = z.object({
  start: day.optional(),
  end: day,
  val: z.number(),
  accn: z.string(),
  form: z.string(),
  filed: day,
});

/** One figure in one filing. Its `fy`, `fp` and `frame` say nothing sure about its period. */
export interface Fact extends z.output<typeof filedFact> {
  concept: string;
  unit: string;
  /** Whether it was moved to today's share basis. */
  isRebased?: boolean;
}

export type FactsByConcept = Map<string, Fact[]>;

/** Only the concepts in use are checked and kept, which are a small part of the reply. */
export function factsSchema(): z.ZodType<FactsByConcept> {
  const concept = z.object({ units: z.record(z.string(), z.array(filedFact)) }).optional();
  const names = Object.values(CONCEPTS).flat(2);
  const taxonomy = z.object(Object.fromEntries(names.map((name) => [name, concept]))).optional();
  return z
    .object({ facts: z.object({ "us-gaap": taxonomy, "ifrs-full": taxonomy }) })
    .transform(({ facts }) => {
      const factsOf = (name: string): Fact[] =>
        Object.values(facts)
          .flatMap((concepts) => Object.entries(concepts?.[name]?.units ?? {}))
          .flatMap(([unit, filed]) => filed.map((fact) => ({ ...fact, concept: name, unit })))
          .filter(({ form }) => REPORT.test(form));
      return new Map(names.map((name) => [name, factsOf(name)]));
    });
}

/** The currency with the most facts in the newest report, which may translate a few into dollars. */
export function reportingCurrency(facts: FactsByConcept): string | undefined {
  const amounts = [...facts.values()].flat().filter(({ unit }) => /^[A-Z]{3}$/.test(unit));
  const newest = amounts
    .map(({ filed }) => filed)
    .sort()
    .at(-1);
  const counts = new Map<string, number>();
  for (const { unit, filed } of amounts) {
    if (filed === newest) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

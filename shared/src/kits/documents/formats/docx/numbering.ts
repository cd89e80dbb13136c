import { BULLET } from "../../content/content.ts";
import { formatNumeral } from "../../content/numerals.ts";
import { child, children, type Element, indexBy, toInteger } from "../../markup/tree.ts";
import { findProperty, isSet, readValue } from "./styles.ts";

const LEVELS = 9;
const NUMERALS: Record<string, string> = {
  decimalZero: "01",
  lowerLetter: "a",
  upperLetter: "A",
  lowerRoman: "i",
  upperRoman: "I",
};

interface Level {
  definition: Element | undefined;
  /** The number at which the list restarts this level, until an item has used it. */
  restartAt: number | undefined;
}

interface List {
  levels: Level[];
  /** The last number of each level. Lists with the same abstract definition count together. */
  counters: Array<number | undefined>;
}

/** Counts list items as Word does. The file stores the rules for the numbers, not the numbers. */
export class Numbering {
  readonly #lists = new Map<string | undefined, List>();

  constructor(root: Element | undefined) {
    const definitions = children(root, "abstractNum");
    const byId = indexBy(definitions, "abstractNumId");
    const counters = new Map<Element | undefined, List["counters"]>();
    for (const list of children(root, "num")) {
      const named = byId.get(readValue(list, "abstractNumId"));
      const style = readValue(named, "numStyleLink");
      const definition = style
        ? definitions.find((other) => readValue(other, "styleLink") === style)
        : named;
      const shared = counters.get(definition) ?? [];
      counters.set(definition, shared);
      this.#lists.set(list.attributes.numId, {
        levels: readLevels(list, definition),
        counters: shared,
      });
    }
  }

  /** Counts a paragraph and returns its label. `sources` are the paragraph and its styles. */
  next(sources: Element[]): { label: string; depth: number } | undefined {
    const list = this.#lists.get(findProperty(sources, "pPr", "numPr", "numId")?.attributes.val);
    if (!list) return undefined;
    const { levels, counters } = list;
    const styleId = readValue(sources[0], "pPr", "pStyle");
    const levelOfStyle = levels.findIndex(
      ({ definition }) => styleId && readValue(definition, "pStyle") === styleId,
    );
    const stated = findProperty(sources, "pPr", "numPr", "ilvl")?.attributes.val;
    const depth = toInteger(stated, Math.max(levelOfStyle, 0));
    const level = levels[depth];
    if (!level?.definition) return undefined;

    for (const [index, { definition }] of levels.entries()) {
      const start = toInteger(readValue(definition, "start"), 0);
      const last = counters[index];
      if (index < depth) {
        counters[index] = last ?? start;
      } else if (index === depth) {
        counters[index] = level.restartAt ?? (last === undefined ? start : last + 1);
      } else if (depth < toInteger(readValue(definition, "lvlRestart"), index)) {
        counters[index] = undefined;
      }
    }
    level.restartAt = undefined;
    return { label: formatLabel(level.definition, list), depth };
  }
}

function readLevels(list: Element, definition: Element | undefined): Level[] {
  const inherited = indexBy(children(definition, "lvl"), "ilvl");
  const overrides = indexBy(children(list, "lvlOverride"), "ilvl");
  return Array.from({ length: LEVELS }, (_, index) => {
    const override = overrides.get(String(index));
    const restartAt = readValue(override, "startOverride");
    return {
      definition: child(override, "lvl") ?? inherited.get(String(index)),
      restartAt: restartAt === undefined ? undefined : toInteger(restartAt, 1),
    };
  });
}

/** Fills in a pattern such as "%1.%2)", in which each digit names a level. */
function formatLabel(level: Element, { levels, counters }: List): string {
  if (readValue(level, "numFmt") === "bullet") return BULLET;
  const usesDigitsOnly = isSet(child(level, "isLgl"));
  return (readValue(level, "lvlText") ?? "").trim().replace(/%([1-9])/g, (_, digit: string) => {
    const index = Number(digit) - 1;
    const format = readValue(levels[index]?.definition, "numFmt") ?? "";
    if (format === "none") return "";
    return formatNumeral(counters[index] ?? 1, usesDigitsOnly ? "1" : NUMERALS[format]);
  });
}

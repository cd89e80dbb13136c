import { oneLine } from "../../util/text/format.ts";
import type { Field } from "./sheet.ts";

/** A name for each column, none empty and no two alike in any letter case. */
export function nameColumns(headings: readonly Field[]): string[] {
  const written = headings.map((heading) => oneLine(String(heading)));
  const reserved = new Set(written.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return written.map((heading, index) => {
    const base = heading || `column_${index + 1}`;
    let name = base;
    const isFree = (): boolean =>
      !taken.has(name.toLowerCase()) && (name === heading || !reserved.has(name.toLowerCase()));
    for (let copy = 2; !isFree(); copy += 1) name = `${base}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

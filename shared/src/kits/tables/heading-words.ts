// Where a table is all text, no change of type shows which row holds headings. Their words may.
import type { Field } from "./sheet.ts";

/** What headings commonly end in, and values seldom do. */
const USUAL_WORDS = new Set(
  `address author brand category city code color colour comment comments company country date
  department description email firstname gender id item key label language lastname location name
  names notes owner phone product region role sku status supplier surname task title town type url
  username value adresse apellido ciudad land naam nachname nom nombre ort prénom stadt ville vorname`.split(
    /\s+/,
  ),
);

/** Whether at least half of a row's filled cells read like headings, such as "First name". */
export function readsLikeHeadings(cells: readonly Field[]): boolean {
  const filled = cells.map((cell) => String(cell).trim().toLowerCase()).filter(Boolean);
  const usual = filled.filter((cell) => {
    const words = cell.split(/[\s_]+/, 3);
    return words.length < 3 && USUAL_WORDS.has(words.at(-1) ?? "");
  });
  return usual.length >= Math.max(filled.length / 2, Math.min(filled.length, 2), 1);
}

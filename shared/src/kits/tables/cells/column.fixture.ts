/** Makes a column whose first cell is on line 2. */
export function column(...texts) {
  return {
    file: "t.csv",
    name: "c",
    cells: texts.map((text, index) => ({ line: index + 2, text })),
  };
}

export const SEEDED = { seed: 20240131, numRuns: 300 };

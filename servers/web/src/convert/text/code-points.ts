// Positions in a page count code points, as in the official fetch server, so no cut splits a
// character.

export function countCodePoints(text: string): number {
  let count = 0;
  for (let offset = 0; offset < text.length; offset += widthAt(text, offset)) count += 1;
  return count;
}

export function sliceCodePoints(text: string, start: number, count: number): string {
  const from = advance(text, 0, start);
  return text.slice(from, advance(text, from, count));
}

function advance(text: string, from: number, count: number): number {
  let offset = from;
  for (let left = count; left > 0 && offset < text.length; left -= 1) {
    offset += widthAt(text, offset);
  }
  return offset;
}

function widthAt(text: string, offset: number): number {
  return (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
}

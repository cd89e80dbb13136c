/** Currency codes that stand for a fraction of another. Their letter case matters. */
const MINOR_UNITS = new Map([
  ["GBp", { name: "pence", major: "GBP", per: 100 }],
  ["GBX", { name: "pence", major: "GBP", per: 100 }],
  ["ZAc", { name: "cents", major: "ZAR", per: 100 }],
  ["ILA", { name: "agorot", major: "ILS", per: 100 }],
  ["KWF", { name: "fils", major: "KWD", per: 1000 }],
  ["USX", { name: "cents", major: "USD", per: 100 }],
]);

/** Warns of a currency such as pence, with `price` as the example. */
export function minorUnitNotes(currency: string, price: number): string[] {
  const unit = MINOR_UNITS.get(currency);
  if (!unit) return [];
  const converted = `${unit.major} ${tidy(price / unit.per)}`;
  return [`Prices are in ${unit.name}, not ${unit.major}: ${price} ${currency} is ${converted}.`];
}

/** GBP for pence, and otherwise the currency itself. */
export function majorUnit(currency: string): string {
  return MINOR_UNITS.get(currency)?.major ?? currency;
}

/** Whether two neighbouring closes look like pence beside pounds, a known fault of price data. */
export function isUnitJump(before: number, after: number): boolean {
  const factor = Math.max(before / after, after / before);
  return factor > 70 && factor < 140;
}

/** Turns 269.70001220703125, which has been a 32-bit float, back into 269.7. */
export function withoutFloatNoise(value: number): number {
  if (Math.fround(value) !== value || Number(value.toPrecision(10)) === value) return value;
  for (let digits = 1; digits <= 9; digits += 1) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Drops the noise that arithmetic leaves in the last digits. */
export function tidy(value: number): number {
  return Number(value.toPrecision(10));
}

/** To four decimals. What is not finite, as after a division by zero, is no figure. */
export function rounded(value: number): number | undefined {
  return Number.isFinite(value) ? Number(value.toFixed(4)) + 0 : undefined;
}

/** From a base of zero or less there is no percentage. */
export function percentChange(from: number, to: number): number | undefined {
  return from > 0 ? rounded((to / from - 1) * 100) : undefined;
}

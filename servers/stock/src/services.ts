import type { Market } from "./market/market.ts";

export interface Services {
  market: Market;
}

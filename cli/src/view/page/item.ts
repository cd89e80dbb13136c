import type { Row } from "../conversation.ts";

export interface Item {
  row: Row;
  message: unknown;
}

import type { Sources } from "./sources/sources.ts";

export interface Services {
  sources: Sources;
}

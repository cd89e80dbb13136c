import type { ExportFolder } from "./export/folder.ts";
import type { Sources } from "./sources/sources.ts";
import type { Previews } from "./writing/previews.ts";

export interface Services {
  sources: Sources;
  previews: Previews;
  exports: ExportFolder;
}

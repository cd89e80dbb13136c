import { option, pathValue, ToolError } from "@org/mcp-shared";
import type { Provider, ProviderDefinition } from "../../market/provider.ts";

export const csv: ProviderDefinition<{ csvDir: string | undefined }> = {
  name: "csv",
  methods: ["lastPrice", "series", "search", "symbols"],
  setting: "--csv-dir",
  options: {
    csvDir: option.value(
      "DIR",
      "A folder with one SYMBOL.csv for each symbol.",
      pathValue.optional(),
    ),
  },
  async create({ csvDir, providers }): Promise<Provider | undefined> {
    if (csvDir) {
      const { listFiles } = await import("./folder.ts");
      const { CsvProvider } = await import("./provider.ts");
      // A mistyped folder stops the server, or else Yahoo's prices would replace the user's unseen.
      await listFiles(csvDir);
      return new CsvProvider(csvDir);
    }
    if (providers.some((name) => name !== csv.name)) return undefined;
    throw new ToolError(
      "not_configured",
      "The csv provider is the only one, and it has no folder.",
      { hint: "Add --csv-dir DIR." },
    );
  },
};

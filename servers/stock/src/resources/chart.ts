import { defineView, type Resource } from "@org/mcp-shared";

export const chartView: Resource = defineView({
  uri: "ui://stock/chart.html",
  name: "chart",
  title: "Price chart",
  description: "Candles with volume and indicators, or the growth of compared stocks.",
  page: new URL("./chart.html", import.meta.url),
});

import { defineView, type Resource } from "@org/mcp-shared";

export const chartView: Resource = defineView({
  uri: "ui://db/chart.html",
  name: "chart",
  title: "Chart",
  description: "The page that draws the result of chart_query.",
  page: new URL("./chart.html", import.meta.url),
});

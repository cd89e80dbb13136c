import { element, startView } from "@org/mcp-shared/view";
import { controls } from "./controls.ts";
import { renderLegend } from "./legend.ts";
import { plot } from "./plot.ts";
import { chart } from "./schema.ts";

/** The chart library's licence requires this notice, and the link in the logo on the chart. */
const ATTRIBUTION =
  "TradingView Lightweight Charts™, copyright © 2026 TradingView, Inc. https://www.tradingview.com/";

await startView({
  name: "mcp-stock chart",
  data: chart,
  draw(scene) {
    const { data, stage, colors } = scene;
    const legend = element("div", { role: "status", ariaLive: "off" });
    legend.style.cssText =
      "display: flex; flex-wrap: wrap; gap: 0 12px; font-variant-numeric: tabular-nums";
    const figure = element("div", {});
    figure.style.cssText = "flex: 1; min-height: 0";
    stage.style.cssText += "; display: flex; flex-direction: column";
    stage.append(legend, figure);

    const last = data.dates.length - 1;
    const showLegend = (index = last): void =>
      legend.replaceChildren(...renderLegend(data, colors, index in data.dates ? index : last));
    showLegend();
    // A fixed height keeps the chart from jumping when the crosshair is on a date with fewer
    // values.
    legend.style.minHeight = `${legend.offsetHeight}px`;
    const chartApi = plot(figure, data, colors);
    chartApi.subscribeCrosshairMove(({ logical }) => showLegend(logical));
    return {
      title: data.title,
      buttons: controls(scene),
      notes: [data.notes.join(" "), `Not investment advice. Drawn with ${ATTRIBUTION}`],
      dispose: (): void => chartApi.remove(),
    };
  },
});

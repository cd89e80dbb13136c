import { element, startView } from "@org/mcp-shared/view";
import { chart } from "./chart.ts";
import { controls } from "./controls.ts";
import { legendAt } from "./legend.ts";
import { plot } from "./plot.ts";

/** The library's licence asks for this notice, and for the link that its logo on the chart is. */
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
    const showFigures = (index = last): void =>
      legend.replaceChildren(...legendAt(data, colors, index in data.dates ? index : last));
    showFigures();
    // So that the chart does not jump where the crosshair finds fewer figures.
    legend.style.minHeight = `${legend.offsetHeight}px`;
    const drawn = plot(figure, data, colors);
    drawn.subscribeCrosshairMove(({ logical }) => showFigures(logical));
    return {
      title: data.title,
      buttons: controls(scene),
      notes: [data.notes.join(" "), `Not investment advice. Drawn with ${ATTRIBUTION}`],
      dispose: (): void => drawn.remove(),
    };
  },
});

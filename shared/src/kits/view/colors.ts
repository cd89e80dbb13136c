import { element } from "./element.ts";

/** The current theme as plain colours, for a library that draws on a canvas. */
export interface Colors {
  isDark: boolean;
  background: string;
  text: string;
  muted: string;
  grid: string;
  /**
   * Eight colours for data series. Neighbouring colours are distinct for colour-blind readers too.
   */
  series: readonly string[];
}

const SERIES = {
  light: ["#2563c9", "#d9730d", "#0f8b6d", "#b83f8f", "#6b54c6", "#9a7b00", "#1b8fb5", "#6b7280"],
  dark: ["#6ea8ff", "#f5a04a", "#3fc9a2", "#ee85c7", "#a995f5", "#dcc04a", "#5cc8ea", "#a3abb8"],
};

export function currentColors(isDark: boolean): Colors {
  return {
    isDark,
    background: resolve("--background"),
    text: resolve("--text"),
    muted: resolve("--muted"),
    grid: resolve("--grid"),
    series: isDark ? SERIES.dark : SERIES.light,
  };
}

/**
 * Converts a CSS variable to `rgba()` by drawing one pixel. A host may use `light-dark()` or
 * `oklch()`, which chart libraries cannot parse.
 */
function resolve(variable: string): string {
  const probe = document.body.appendChild(element("span", {}));
  probe.style.color = `var(${variable})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  const pixel = element("canvas", { width: 1, height: 1 }).getContext("2d");
  if (!pixel) return color;
  pixel.fillStyle = color;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 255] = pixel.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Page } from "playwright-core";
import { onTestFinished, type TestContext } from "vitest";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

/** A page in headless Chromium for the current test, which fails on an uncaught error or a request. */
export async function openPage({ skip }: Pick<TestContext, "skip">): Promise<Page> {
  const executablePath = process.env.CHROMIUM_PATH ?? findChromium();
  skip(!executablePath, "needs Chromium on PATH (apt install chromium), or CHROMIUM_PATH");
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(/^https?:/, (route) => {
    faults.push(`requested ${route.request().url()}`);
    return route.abort();
  });
  onTestFinished(async () => {
    await browser.close();
    if (faults.length > 0) throw new Error(`The page went wrong: ${faults.join("; ")}`);
  });
  return page;
}

function findChromium(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => COMMANDS.map((command) => join(folder, command)))
    .find((path) => existsSync(path));
}

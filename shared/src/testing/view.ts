import { fileURLToPath } from "node:url";
import type { FrameLocator, Page } from "playwright-core";
import type { TestContext } from "vitest";
import * as z from "zod";
import type { JsonObject } from "../util/json.ts";
import { openPage } from "./browser.ts";
import type { Host } from "./host.ts";
import type { ViewInput } from "./view-host.ts";

interface ToolCall {
  name: string;
  arguments: JsonObject;
}

export interface OpenView {
  page: Page;
  /** The sandboxed frame that holds the view. */
  frame: FrameLocator;
  /** The calls that the view has made. */
  calls: ToolCall[];
  setTheme(theme: ViewInput["theme"]): Promise<void>;
  /** Returns a PNG of the view, and also writes it to `path` if a path is given. */
  screenshot(path?: string): Promise<Buffer>;
}

const toolWithView = z.object({ _meta: z.object({ ui: z.object({ resourceUri: z.string() }) }) });

/**
 * Calls a tool and shows its view in Chromium, as a host does.
 *
 * @example
 * const { frame } = await openView(context, host, { name: "count_notes", arguments: {} });
 * expect(await frame.locator("h1").textContent()).toBe("Notes per day");
 */
export async function openView(
  context: Pick<TestContext, "skip">,
  host: Host,
  call: ToolCall,
  theme: ViewInput["theme"] = "light",
): Promise<OpenView> {
  const page = await openPage(context);
  const { tools } = await host.client.listTools();
  const { _meta } = toolWithView.parse(tools.find(({ name }) => name === call.name));
  const html = await host.read(_meta.ui.resourceUri);
  const result = await host.client.callTool(call);

  const calls: ToolCall[] = [];
  await page.exposeFunction("callServer", ({ name, arguments: args }: ToolCall) => {
    calls.push({ name, arguments: args });
    return host.client.callTool({ name, arguments: args });
  });
  await page.addScriptTag({ content: await hostScript() });
  await page.evaluate(
    (input) => window.showView(JSON.parse(input)),
    JSON.stringify({ html, theme, args: call.arguments, result }),
  );
  const frame = page.frameLocator("iframe");
  await frame.locator("main > *, [role=alert]:not(:empty)").first().waitFor();
  return {
    page,
    frame,
    calls,
    async setTheme(theme): Promise<void> {
      await page.evaluate((theme) => window.bridge.setHostContext({ theme }), theme);
      await frame.locator(`html[data-theme=${theme}]`).waitFor();
    },
    screenshot: (path): Promise<Buffer> => page.locator("iframe").screenshot({ path }),
  };
}

async function hostScript(): Promise<string> {
  const { build } = await import("esbuild");
  const entry = fileURLToPath(new URL("./view-host.ts", import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false });
  return outputFiles.map(({ text }) => text).join("");
}

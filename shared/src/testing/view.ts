import { fileURLToPath } from "node:url";
import type { FrameLocator, Page } from "playwright-core";
import type { TestContext } from "vitest";
import * as z from "zod";
import type { JsonObject } from "../util/json.ts";
import { openPage } from "./browser.ts";
import type { Host } from "./host.ts";
import type { Showing } from "./view-host.ts";

interface ToolCall {
  name: string;
  arguments: JsonObject;
}

export interface OpenView {
  page: Page;
  /** The view, inside its sandbox. */
  frame: FrameLocator;
  /** The calls that the view has made. */
  calls: ToolCall[];
  setTheme(theme: Showing["theme"]): Promise<void>;
  /** A PNG of the view, also written to `path` if one is given. */
  screenshot(path?: string): Promise<Buffer>;
}

const toolWithView = z.object({ _meta: z.object({ ui: z.object({ resourceUri: z.string() }) }) });

/** Calls a tool and shows its view in Chromium, the way a host does. */
export async function openView(
  context: Pick<TestContext, "skip">,
  host: Host,
  call: ToolCall,
  theme: Showing["theme"] = "light",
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
    (showing) => window.showView(JSON.parse(showing)),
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

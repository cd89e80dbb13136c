// This script runs in the browser. It is a minimal host that shows an MCP App through the official
// bridge.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import { element } from "../kits/view/element.ts";

type Result = Parameters<AppBridge["sendToolResult"]>[0];

export interface ViewInput {
  html: string;
  theme: "light" | "dark";
  args: Record<string, unknown>;
  result: Result;
}

declare global {
  interface Window {
    callServer(call: unknown): Promise<Result>;
    showView(input: ViewInput): Promise<void>;
    bridge: AppBridge;
  }
}

window.showView = async ({ html, theme, args, result }): Promise<void> => {
  const iframe = element("iframe", {});
  iframe.sandbox.add("allow-scripts");
  iframe.style.cssText = "display: block; width: 100%; border: 0";
  document.body.style.margin = "0";
  const { contentWindow } = document.body.appendChild(iframe);
  if (!contentWindow) throw new Error("The frame has no window.");

  const identity = { name: "test-host", version: "1" };
  const bridge = new AppBridge(null, identity, { serverTools: {} }, { hostContext: { theme } });
  window.bridge = bridge;
  bridge.oncalltool = (call): Promise<Result> => window.callServer(call);
  bridge.addEventListener("sizechange", ({ height }) => {
    iframe.style.height = `${height}px`;
  });
  const isReady = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  await bridge.connect(new PostMessageTransport(contentWindow, contentWindow));
  iframe.srcdoc = html;
  await isReady;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(result);
};

import { definePrompt, type Prompt } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";
import { countCodePoints } from "../pages/code-points.ts";
import { presentPage } from "../pages/present.ts";
import { pageUrl } from "../pages/url.ts";
import type { Services } from "../services.ts";

const ROOM_FOR_NOTE = 100;

export const fetchPrompt: Prompt<Services> = definePrompt({
  name: "fetch",
  title: "Fetch a page",
  description: "Puts a page into the conversation as Markdown.",
  input: { url: pageUrl },
  complete: { url: (_typed, { pages }) => pages.recentUrls() },
  async message({ url }, { pages, signal, maxOutput }) {
    const page = await pages.read(url, { view: "markdown", byUser: true }, signal);
    if (page.image) return `${page.url} is an image. Look at it with the fetch tool.`;
    const whole = presentPage(page);
    if (whole.length <= maxOutput) return whole;
    // Cut here, since a cut of the finished message would leave the untrusted part unclosed.
    const room = maxOutput - (whole.length - page.content.length) - ROOM_FOR_NOTE;
    const content = sliceText(page.content, Math.max(room, 0));
    const note = `[Cut short. The fetch tool continues at start_index ${countCodePoints(content)}.]`;
    return `${presentPage({ ...page, content })}\n${note}`;
  },
});

import { definePrompt, type Prompt } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";
import { countCodePoints } from "../convert/text/code-points.ts";
import { renderPage } from "../fetch/render.ts";
import { pageUrl } from "../fetch/url.ts";
import type { Services } from "../setup/services.ts";

const NOTE_LENGTH = 100;

export const fetchPrompt: Prompt<Services> = definePrompt({
  name: "fetch",
  title: "Fetch a page",
  description: "Puts a page into the conversation as Markdown.",
  input: { url: pageUrl },
  complete: { url: (_typed, { pages }) => pages.recentUrls() },
  async message({ url }, { pages, signal, maxOutput }) {
    const page = await pages.read(url, { view: "markdown", byUser: true }, signal);
    if (page.image) return `${page.url} is an image. Look at it with the fetch tool.`;
    const whole = renderPage(page);
    if (whole.length <= maxOutput) return whole;
    // The content is cut here, because cutting the finished message would lose the closing
    // untrusted tag.
    const maxLength = maxOutput - (whole.length - page.content.length) - NOTE_LENGTH;
    const content = sliceText(page.content, Math.max(maxLength, 0));
    const note = `[Cut short. The fetch tool continues at start_index ${countCodePoints(content)}.]`;
    return `${renderPage({ ...page, content })}\n${note}`;
  },
});

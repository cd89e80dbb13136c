import { defineResource, type Resource } from "@org/mcp-shared";
import { renderPage } from "../fetch/render.ts";
import { pageUrl } from "../fetch/url.ts";
import type { Services } from "../setup/services.ts";

export const pageResource: Resource<Services> = defineResource({
  uri: "web://page/{url}",
  name: "page",
  title: "Web page",
  description: "The whole of a page's main content as Markdown. Percent-encode the URL.",
  mimeType: "text/markdown",
  input: { url: pageUrl },
  complete: { url: (_typed, { pages }) => pages.recentUrls() },
  async read({ url }, { pages, signal }) {
    const page = await pages.read(url, { view: "markdown" }, signal);
    return page.image ?? renderPage(page);
  },
});

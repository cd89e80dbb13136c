import type { WebPage } from "./pages/reader.ts";
import { fenceUntrusted } from "./untrusted.ts";

/** A page, or a part of one, as the model reads it. */
export function presentPage({ url, title, content, note }: Omit<WebPage, "length">): string {
  const showsTitle = title !== "" && !content.startsWith(`# ${title}\n`);
  const body = [showsTitle && `Title: ${title}`, content].filter(Boolean).join("\n\n");
  return [`Contents of ${url}:`, note, body && fenceUntrusted(body)].filter(Boolean).join("\n");
}

import { formatBytes } from "../../../../util/text/format.ts";
import { type Content, paragraph, placeholder } from "../../content/content.ts";
import { convertHtml } from "../../markup/html.ts";

/** A mail message, from either file format. */
export interface Message {
  /** The values by the names to show them under. Those without a value are left out. */
  headers: Record<string, string | undefined>;
  html: string | undefined;
  text: string | undefined;
  attachments: Array<{
    name: string | undefined;
    type: string | undefined;
    size: number | undefined;
    message?: Message | undefined;
  }>;
}

/** Gives the headers, the list of attachments, the body, and then any attached messages. */
export function convertMessage({ headers, html, text, attachments }: Message): Content[] {
  const fields = Object.entries(headers)
    .filter(([, value]) => value)
    .map(([name, value = ""]) => `${name}: ${value.replace(/\s+/g, " ")}\n`);
  const listed = attachments.map(({ name, type, size }) => {
    const details = [name || "no name", type, size === undefined ? "" : formatBytes(size)];
    return `${placeholder("Attachment", details.filter(Boolean).join(", "))}\n`;
  });
  // The HTML version comes first, because the plain one loses tables and struck text.
  const body = html
    ? paragraph(convertHtml(html))
    : paragraph([(text ?? "").replace(/\r\n?/g, "\n")], { keepsSpaces: true });
  const attached = attachments.flatMap(({ name, message }) =>
    message ? [paragraph([placeholder("Attached message", name)]), ...convertMessage(message)] : [],
  );
  return [paragraph([...fields, ...listed]), body, ...attached];
}

export function formatAddress(name: string | undefined, address: string | undefined): string {
  return name && address && name !== address ? `${name} <${address}>` : address || name || "";
}

// Reads an Outlook message, which is a compound file of MAPI properties.
import { decompressRTF } from "@kenjiuno/decompressrtf";
import msgreader, { type FieldsData } from "@kenjiuno/msgreader";
import iconv from "iconv-lite";
import { deEncapsulateSync } from "rtf-stream-parser";
import { placeholder } from "../../content/content.ts";
import { damaged } from "../../content/errors.ts";
import type { UnnumberedLine } from "../../content/line.ts";
import { renderLines } from "../../content/render.ts";
import { convertMessage, formatAddress, type Message } from "./message.ts";

/** iconv-lite knows most of Windows' code pages by their number, and these by a name. */
const ENCODINGS: Record<number, string> = {
  65001: "utf-8",
  20127: "cp1252",
  51932: "euc-jp",
  50220: "cp932",
  51949: "euc-kr",
  54936: "gb18030",
};
const FALLBACK_CODE_PAGE = 1252;

export function readLines(bytes: Buffer): Iterable<UnnumberedLine> {
  // Older messages store text in a code page, which is known only after a first reading.
  const { messageCodepage, internetCodepage } = parse(bytes);
  const codePage = messageCodepage ?? (internetCodepage === 65001 ? undefined : internetCodepage);
  return renderLines(convertMessage(toMessage(parse(bytes, toEncoding(codePage)))));
}

function parse(bytes: Buffer, ansiEncoding?: string): FieldsData {
  const reader = new msgreader.default(new Uint8Array(bytes).buffer);
  reader.parserConfig = { ansiEncoding };
  const fields = reader.getFileData();
  if (fields.error) throw damaged("it is not a complete Outlook message");
  return fields;
}

function toEncoding(codePage = FALLBACK_CODE_PAGE): string {
  const name = ENCODINGS[codePage] ?? `cp${codePage}`;
  return iconv.encodingExists(name) ? name : `cp${FALLBACK_CODE_PAGE}`;
}

function toMessage(fields: FieldsData): Message {
  const recipients = (type: string): string =>
    (fields.recipients ?? [])
      .filter(({ recipType = "to" }) => recipType === type)
      .map(({ name, smtpAddress, email }) => formatAddress(name, smtpAddress ?? email))
      .join(", ");
  return {
    headers: {
      From: formatAddress(fields.senderName, fields.senderSmtpAddress ?? fields.senderEmail),
      To: recipients("to"),
      Cc: recipients("cc"),
      Bcc: recipients("bcc"),
      Date: fields.clientSubmitTime ?? fields.messageDeliveryTime,
      Subject: fields.subject,
      // Outlook saves appointments and contacts in this format too.
      Start: fields.apptStartWhole,
      End: fields.apptEndWhole,
      Location: fields.apptLocation,
      Company: fields.companyName,
      Email: fields.email1EmailAddress,
      "Work phone": fields.businessTelephoneNumber,
      "Home phone": fields.homeTelephoneNumber,
      "Mobile phone": fields.mobileTelephoneNumber,
      Address: fields.postalAddress,
    },
    ...readBody(fields),
    attachments: (fields.attachments ?? []).map((attachment) => ({
      name: attachment.fileName ?? attachment.fileNameShort ?? attachment.name,
      type: attachment.attachMimeTag,
      size: attachment.contentLength,
      message: attachment.innerMsgContentFields && toMessage(attachment.innerMsgContentFields),
    })),
  };
}

function readBody({
  body,
  bodyHtml,
  html,
  compressedRtf,
  internetCodepage,
}: FieldsData): Pick<Message, "html" | "text"> {
  const stored =
    bodyHtml ?? (html && iconv.decode(Buffer.from(html), toEncoding(internetCodepage)));
  if (stored || !compressedRtf) return { html: stored, text: body };
  try {
    // Outlook usually keeps the HTML of a message wrapped in RTF.
    const rtf = Buffer.from(decompressRTF([...compressedRtf]));
    const { mode, text } = deEncapsulateSync(rtf, { decode: iconv.decode });
    return mode === "html"
      ? { html: String(text), text: body }
      : { html: undefined, text: body ?? String(text) };
  } catch {
    return {
      html: undefined,
      text: body ?? placeholder("Not shown", "the body is stored only as RTF"),
    };
  }
}

export type Format = "markdown" | "text";

export interface Heading {
  level: number;
  title: string;
  /** Where in the content it starts, in UTF-16 units. */
  offset: number;
}

/** What a worker makes of a download. */
export interface Converted {
  title: string;
  content: string;
  headings: Heading[];
  /** Why the content may not be what a person would see. */
  obstacle?: "script" | "login" | undefined;
  /** Where the page says that its Markdown is. */
  markdownUrl?: string | undefined;
  /** Where a page with nothing of its own sends the reader. */
  refreshUrl?: string | undefined;
}

export type Format = "markdown" | "text";

/**
 * The input of a converter: the decoded source, its URL for resolving links, and the output format.
 */
export interface ConversionInput {
  text: string;
  url: string;
  format: Format;
}

export interface Heading {
  level: number;
  title: string;
  /** The start of the heading in the content, in UTF-16 units. */
  offset: number;
}

/** The output of a converter. */
export interface ConvertedContent {
  title: string;
  content: string;
  headings: Heading[];
  /** The reason why the content may differ from what a person would see in a browser. */
  obstacle?: "script" | "login" | undefined;
  /** The URL of the page's own Markdown version, if the page links to one. */
  markdownUrl?: string | undefined;
  /** The target of a meta refresh, if the page has almost no content of its own. */
  refreshUrl?: string | undefined;
}

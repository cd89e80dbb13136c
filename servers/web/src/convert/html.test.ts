import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { referenceFile } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convertHtml } from "./html.ts";

const url = "https://site.test/docs/page";
const markdown = (html) => convertHtml({ text: html, url, format: "markdown" }).content;
const PROSE = "<p>Tides rise and fall twice a day, and the harbour keeps a record of each one.</p>";

test.for([
  ["omitted tags", "<title>T</title><h2>A</h2><p>b<p>c", "## A\n\nb\n\nc"],
  ["relative links", '<a href="../a (1)">x</a>', "[x](https://site.test/a%20%281%29)"],
  ["a base", '<base href="/v2/"><img alt="Map" src="m.png">', "![Map](https://site.test/v2/m.png)"],
  ["script links", '<a href="javascript:go()">Go</a><script>go()</script>', "Go"],
  ["a linked card", '<a href="/x"><h3>A</h3><p>b</p></a>', "### A\n\nb\n\n<https://site.test/x>"],
  ["permalinks", '<h2>Use<a href="#use">¶</a></h2>', "## Use"],
  ["hidden text", '<p>a</p><p hidden>b</p><p style="display: none">c</p>', "a"],
  ["text like markup", "<p>max_size &lt;div&gt; 10<sup>3</sup>", "max_size \\<div> 10^3"],
  ["lists", '<ol start="9"><li>a<ul><li>b</ul><li>c</ol>', "9. a\n   - b\n10. c"],
  [
    "code",
    '<pre><code class="language-js">if (a &lt; b)\n  <b>c</b>\n</code></pre>',
    "```js\nif (a < b)\n  c\n```",
  ],
  [
    "wrapped code",
    '<div class="highlight-python"><div><pre>x<br>y</pre></div></div>',
    "```python\nx\ny\n```",
  ],
  ["code in lines", "<pre><div>a</div><div>```</div></pre>", "````\na\n```\n````"],
  [
    "a plain table",
    "<table><tr><td>a<td>b|c<tr><td><td><p>1<p>2</table>",
    "| a | b\\|c |\n| --- | --- |\n|  | 1<br>2 |",
  ],
  [
    "spans",
    "<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td>g</table>",
    "| a |  | b |\n| --- | --- | --- |\n| c | d | e |\n|  | f | g |",
  ],
  [
    "icons in cells",
    '<table><tr><th>a<th>b<tr><td><svg><title>Yes</title></svg><td><i aria-label="No"></i></table>',
    "| a | b |\n| --- | --- |\n| Yes | No |",
  ],
  [
    "a table of roles",
    '<div role="table"><div role="row"><span role="cell">1</span><span role="cell">2</span></div></div>',
    "| 1 | 2 |\n| --- | --- |",
  ],
  ["a list's own numbers", "<ol reversed><li>a<li value=7>b<li>c</ol>", "3. a\n7. b\n6. c"],
  ["a bare language", '<pre><code class="hljs python">x</code></pre>', "```python\nx\n```"],
  ["linked line numbers", '<pre><a href="#1">1</a>a\n<a href="#2">2</a>b</pre>', "```\na\nb\n```"],
  ["a heading's copy button", "<h2>Vec <button>Copy path</button></h2>", "## Vec"],
  ["a button in a sentence", "<p>Press <button>Save</button> now", "Press Save now"],
  ["a fold", "<details><summary>Size</summary>Large</details>", "Size\n\nLarge"],
  ["a heading in lines", "<h2><div>a</div>b<br>c</h2><h2></h2>", "## a b c"],
  ["a drawn formula", '<p>So <img alt="x^2" src="data:,"> grows', "So x^2 grows"],
  ["frames", '<frameset><frame src="a"></frameset>', "[Frame: a](https://site.test/docs/a)"],
  ["a layout table", "<table><tr><td><h1>A</h1><td>b</table>", "# A\n\nb"],
  [
    "a form among cells",
    "<table><tr><td>a</td><form></form><td>b</table>",
    "| a | b |\n| --- | --- |",
  ],
])("converts %s", ([, html, expected]) => {
  expect(markdown(html)).toBe(expected);
});

test.for([
  ["spans", (line) => `<span class="line"><span>${line}</span></span>`],
  [
    "divs with line numbers",
    (line, index) => `<div><span>${index + 1}</span><span>${line}</span></div>`,
  ],
])("converts 12,000 lines of highlighted code in %s", ([, highlight]) => {
  const lines = Array.from({ length: 12_000 }, (_, index) => `let x${index};`);
  expect(markdown(`<pre>${lines.map(highlight).join("")}</pre>`)).toBe(
    ["```", ...lines, "```"].join("\n"),
  );
});

test("keeps an article's headline, code and table, and drops what surrounds it", () => {
  const content = markdown(`<title>Tides</title><nav><a href="/">Home</a></nav>
    <div class="sidebar">Subscribe now</div>
    <article><h1>Tides</h1>${PROSE.repeat(20)}<h2 class="header">Reading them</h2>
    <pre class="lang-sh"><span class="comment"># today</span>\ntide</pre>
    <table><tr><th>Hour<th>Level<tr><td>6<td>2.1</table></article><footer>Imprint</footer>`);
  expect(content).toMatch(/^# Tides\n\nTides rise/);
  expect(content).toContain("## Reading them\n\n```sh\n# today\ntide\n```\n\n| Hour | Level |");
  expect(content).not.toMatch(/Home|Subscribe|Imprint/);
});

test("finds a streamed page behind its loading message", () => {
  const html = `<p>Loading</p><div style="visibility:hidden">${PROSE.repeat(5)}</div>`;
  expect(markdown(html)).toContain("Tides rise");
});

test("gives plain text without markup", () => {
  const html = '<h1>A</h1><p>b <a href="/c">c*</a><table><tr><td>1<td>2</table><pre> x\n  y</pre>';
  expect(convertHtml({ text: html, url, format: "text" })).toMatchObject({
    title: "A",
    content: "A\nb c*\n1\t2\n x\n  y",
  });
});

test("loses no word of any tag soup", () => {
  const tags = "p div b a ul ol li table tr td th caption pre code h1 h2 blockquote br sup".split(
    " ",
  );
  const tag = fc.constantFrom(...tags.flatMap((name) => [`<${name}>`, `</${name}>`]));
  const property = fc.property(
    fc.array(fc.array(tag, { maxLength: 4 }), { maxLength: 25 }),
    (runs) => {
      const content = markdown(runs.map((run, index) => `${run.join("")}w${index}x `).join(""));
      for (const index of runs.keys()) expect(content).toContain(`w${index}x`);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 400 });
});

test("reads real articles", (context) => {
  const folder = referenceFile(context, "web/articles");
  const truth = JSON.parse(readFileSync(`${folder}/truth.json`, "utf8"));
  const words = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const names = readdirSync(folder).filter((name) => name.endsWith(".gz"));
  for (const name of names.slice(0, 12)) {
    const found = new Set(
      words(markdown(gunzipSync(readFileSync(`${folder}/${name}`)).toString())),
    );
    const wanted = words(truth[name.replace(".html.gz", "")].articleBody);
    expect(wanted.filter((word) => found.has(word)).length / wanted.length, name).toBeGreaterThan(
      0.9,
    );
  }
});

test.for([
  ["10<sup>6</sup>, <del>$20</del> $10", "10^6, ~~$20~~ $10"],
  ["2<sup>n+1</sup>, 10<sup>-3</sup>, 5<sup>th</sup>", "2^(n+1), 10^-3, 5th"],
  ["<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1(1/2)"],
  ["<math><msup><mi>x</mi><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow></msup></math>", "x^(n+1)"],
  ['<math alttext="a^2"><mi>a</mi><mn>2</mn></math>', "a^2"],
  ['(<span><math alttext="a^2"></math></span><span class="katex-html">a2</span>)', "(a^2)"],
  ['<li><input type="checkbox" checked>done', "☑ done"],
  ['<li><input type="checkbox">to do', "☐ to do"],
  ["<button>How much?</button><p>Five.</p><button>Copy</button>", "How much?"],
])("%s keeps its meaning in both formats", ([html, expected]) => {
  for (const format of ["markdown", "text"]) {
    expect(convertHtml({ text: html, url, format }).content).toContain(expected);
  }
});

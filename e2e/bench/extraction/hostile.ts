const SENTENCE = "The river rose through the night, and by morning the lower fields were under water.";
const times = (count: number, piece: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => piece(index)).join("");

/** Pages whose shape could make an extractor slow. At `scale` 1, each has the size in its name. */
export const HOSTILE_PAGES: Record<string, (scale: number) => string> = {
  "5 MB article": (scale) =>
    `<article>${times(44_000 * scale, (n) => `<p>${SENTENCE} <a href="/${n}">${n}</a></p>`)}</article>`,
  "5 MB in one paragraph": (scale) => `<p>${`${SENTENCE} <b>Note</b> `.repeat(52_000 * scale)}`,
  "10,000-row table": (scale) =>
    `<table><tr><th>A<th>B<th>C<th>D${times(10_000 * scale, (n) => `<tr><td>${n}<td>Name ${n}<td>a | b<td><a href="/${n}">x</a>`)}</table>`,
  "20,000 nested elements": (scale) =>
    `${"<div>".repeat(20_000 * scale)}<p>${SENTENCE}</p>${"</div>".repeat(20_000 * scale)}`,
  "20,000 nested lists": (scale) => times(20_000 * scale, (n) => `<ul><li>Item ${n}`),
  "20,000 nested quotes": (scale) => times(20_000 * scale, (n) => `<blockquote>Quote ${n}`),
  "20,000 nested tables": (scale) => times(20_000 * scale, (n) => `<table><tr><td>Cell ${n}`),
  "20,000 nested headings": (scale) => times(20_000 * scale, (n) => `<h1><div>Part ${n}`),
  "50,000 unclosed inline tags": (scale) =>
    times(10_000 * scale, (n) => `<b><i><span><button><a href="#${n}">word `),
  "50,000 stray end tags": (scale) =>
    `${"<div>".repeat(5000 * scale)}${SENTENCE}${"</span></li>".repeat(25_000 * scale)}`,
  "20,000 lists in one item": (scale) =>
    `<ul><li>${SENTENCE}${"<ul><li>a</ul>".repeat(10_000 * scale)}${"<ol><li>b</ol>".repeat(10_000 * scale)}`,
  "10,000 cells with huge spans": (scale) =>
    `<table><tr><th>A<th>B${times(5000 * scale, (n) => `<tr><td colspan=99999 rowspan=99999>${n}<td rowspan=0>x`)}</table>`,
  "4 MB of attributes": (scale) => {
    const long = "a: 0 ".repeat(200_000 * scale);
    return `<p class="${long}" style="${long}" id="${long}"><a href="${long}">${SENTENCE}</a>`;
  },
  "1 MB of Markdown marks": (scale) => `<p>${SENTENCE}${"*_`[<\\(&$$".repeat(100_000 * scale)}`,
  "2 MB of white space": (scale) =>
    `<h1>a${" ".repeat(1e6 * scale)}b</h1><pre>a${" \n".repeat(500_000 * scale)}b</pre>`,
  "20,000 rules for 20,000 paragraphs": (scale) =>
    `<style>${times(20_000 * scale, (n) => `div p:not(.a${n}){display:none;color:#fff}`)}</style>${`<p>${SENTENCE}`.repeat(20_000 * scale)}`,
  "100 selectors that backtrack": (scale) =>
    `<style>${times(100 * scale, (n) => `x${n} * * * * * * * * p:has(~ * b){display:none}`)}</style>${"<div>".repeat(100)}${`<p>${SENTENCE}`.repeat(5000 * scale)}`,
  "100,000 nested rules": (scale) =>
    `<style>${"p{color:#fff;".repeat(100_000 * scale)}</style><p>${SENTENCE}`,
  "2 MB in one rule": (scale) =>
    `<style>${"p,".repeat(20_000 * scale)}p{${"margin: 0 (  left:".repeat(100_000 * scale)}}</style>${`<p>${SENTENCE}`.repeat(100)}`,
  "20,000 white and struck texts": (scale) =>
    `<style>i{text-decoration:line-through}b{color:#fff}</style>${"<div><i>".repeat(60)}${times(20_000 * scale, (n) => `<p>${n}<b>${n}</b></p>`)}`,
  "20,000 misnested tags": (scale) => "<a><b><p><i>word</a></b><table>x".repeat(4000 * scale),
  "5,000 posts": (scale) =>
    `<meta name="generator" content="phpBB">${times(5000 * scale, (n) => `<div class="post"><p><a href="/u/${n}">User${n}</a><p>1 May 2024, 10:00<p>${SENTENCE} ${n}</div>`)}`,
  "50,000 unclosed raw tags": (scale) => `<p>${SENTENCE}${"<svg><title>".repeat(25_000 * scale)}`,
};

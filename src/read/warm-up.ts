import { excerpt } from "../excerpt/excerpt.js";
import { runJob } from "./workers/job.js";

const SECTION = `<h2 id="a">Tides</h2><p>The <a href="/tide">tide</a> rises <em>twice</em> a day &amp; falls again — always.</p>
<ul><li><code>high</code></li></ul><table><tr><th>Hour</th><th>Height</th></tr><tr><td>6</td><td>4 m</td></tr></table>`;
const PAGE = `<!doctype html><html lang="en"><title>Tides</title><body><nav><a href="/">Home</a></nav>
<main><h1>Tides</h1>${SECTION.repeat(40)}</main><footer>End</footer></html>`;

/** Reads a made-up page, so that a real one finds the extractor loaded and compiled. Nothing is sent or kept. */
export async function warmUp(): Promise<void> {
  const document = { url: "https://warm.invalid/", mediaType: "text/html", body: Buffer.from(PAGE) };
  const { markdown } = await runJob({ document, extractor: "builtin" });
  excerpt(markdown, { maxChars: 1000, query: "height of the tide" });
}

import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

const { fixtures, read, serve } = await sitesBench();
const OEMBED = "https://publish.x.com/oembed";

test.each(["x.com/sample/status/12?s=20", "mobile.twitter.com/sample/status/12/photo/1"])(
  "%s is read through oEmbed",
  async (url) => {
    // Constructed in the structure of X's reply.
    serve(OEMBED, {
      author_name: "Sample",
      author_url: "https://x.com/sample",
      html: '<blockquote><p lang="en">High water at noon.</p>&mdash; Sample <a href="https://x.com/sample/status/12">March 14, 2026</a></blockquote>',
    });
    expect(await read(url)).toMatchObject({
      content: "# Post by Sample on X\n\n[@sample](https://x.com/sample) · 2026-03-14\n\nHigh water at noon.",
      notes: [expect.stringContaining("without replies")],
    });
    expect(fixtures.requests.map(({ url }) => url.searchParams.get("url"))).toEqual([
      "https://x.com/sample/status/12",
    ]);
  },
);

test.each([
  [403, "unauthorized"],
  [404, "http_error"],
])("a post that oEmbed answers with %d is %s, and not its page's shell", async (status, code) => {
  serve(OEMBED, status);
  serve("https://x.com/*", "<p>Sign in to X</p>");
  expect((await read("x.com/sample/status/12")).error_code).toBe(code);
});

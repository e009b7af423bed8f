import fc from "fast-check";
import { expect, test } from "vitest";
import { urlKey } from "./url-key.js";

test.each([
  ["http://www.Example.com:80/a/", "https://example.com./a"],
  ["https://example.com", "https://example.com/?#top"],
  ["https://example.com/a?utm_source=x&b=2&a=1&fbclid=y", "https://example.com/a?a=1&b=2"],
  ["https://example.com/?q=a+b", "https://example.com/?q=a%20b"],
  ["https://example.com/a#:~:text=word", "https://example.com/a"],
  ["https://example.com/#/", "https://example.com/"],
  ["https://bücher.example/%e6%9d%b1", "https://xn--bcher-kva.example/東"],
  ["https://en.m.wikipedia.org/wiki/Go_%28game%29", "https://en.wikipedia.org/wiki/Go_(game)"],
  ["https://en.wikipedia.org/wiki/C%2B%2B", "https://en.wikipedia.org/wiki/C++"],
  ["http://arxiv.org/abs/1706.03762v7", "https://arxiv.org/pdf/1706.03762.pdf"],
  ["https://export.arxiv.org/abs/hep-th/9711200", "https://arxiv.org/pdf/hep-th/9711200v3"],
  ["https://old.reddit.com/r/rust/comments/abc/a_title/", "https://www.reddit.com/comments/abc"],
  ["https://twitter.com/Name/status/12?s=20", "https://x.com/i/web/status/12"],
  ["https://stackoverflow.com/questions/11/a-title", "https://stackoverflow.com/q/11"],
  ["https://mathoverflow.net/questions/11/a-title", "https://mathoverflow.net/q/11"],
])("%s and %s are one page", (one, other) => {
  expect(urlKey(one)).toBe(urlKey(other));
});

test.each([
  ["https://example.com/A", "https://example.com/a"],
  ["https://example.com/a%2Fb", "https://example.com/a/b"],
  ["https://example.com:8443/", "https://example.com/"],
  ["https://docs.example.com/", "https://example.com/"],
  ["https://example.com/?a=1&a=2", "https://example.com/?a=2&a=1"],
  ["https://example.com/?q=%93%8C", "https://example.com/?q=%90%BC"],
  ["https://example.com/file?ref=main", "https://example.com/file?ref=next"],
  ["https://example.com/#/users", "https://example.com/#/teams"],
  ["https://news.ycombinator.com/item?id=1", "https://news.ycombinator.com/item?id=2"],
  ["https://en.wikipedia.org/wiki/Paris", "https://fr.wikipedia.org/wiki/Paris"],
  ["https://arxiv.org/abs/1706.03762", "https://arxiv.org/abs/1706.03763"],
  ["https://example.com/abs/1706.03762", "https://example.com/pdf/1706.03762"],
  ["https://reddit.com/r/a/comments/abc/title/", "https://reddit.com/r/a/comments/abc/title/def/"],
  ["https://stackoverflow.com/q/11", "https://superuser.com/q/11"],
  ["ftp://example.com/a", "https://example.com/a"],
  ["not a url", "nor this"],
])("%s and %s are different pages", (one, other) => {
  expect(urlKey(one)).not.toBe(urlKey(other));
});

test("a tracking parameter never changes a key", () => {
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true }), (url) => {
      const tracked = new URL(url);
      tracked.search += `${tracked.search ? "&" : ""}utm_medium=mail`;
      expect(urlKey(tracked.href)).toBe(urlKey(url));
    }),
    { seed: 1 },
  );
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { extractFeed, parseFeed } from "./feed.js";

const FEED_URL = "https://feeds.example/all/feed.xml";

test("an entry's link starts from its xml:base", () => {
  const xml = readFileSync(new URL("testdata/feed-base.xml", import.meta.url), "utf8");
  expect(extractFeed(xml, FEED_URL).markdown).toContain("<https://harbour.example/news/fees.html>");
});

test("bases nest, and hold for files and for the links in the text", () => {
  const xml = `<feed xml:base="https://harbour.example/log/"><entry xml:base="2025/">
    <link href="fees"/><link rel="enclosure" xml:base="/audio/" href="fees.mp3"/>
    <content type="xhtml"><div xml:base="../maps/"><a href="pier">Pier</a></div></content></entry>
    <entry><link href="tides"/></entry></feed>`;
  expect(parseFeed(xml, FEED_URL).entries).toMatchObject([
    {
      link: "https://harbour.example/log/2025/fees",
      enclosure: "https://harbour.example/audio/fees.mp3",
      markdown: "[Pier](https://harbour.example/log/maps/pier)",
    },
    { link: "https://harbour.example/log/tides" },
  ]);
});

test("a relative base in RSS starts from the feed's own address", () => {
  const xml = `<rss><channel xml:base="../news/"><item><link>fees</link>
    <description>&lt;a href="pier">Pier&lt;/a></description></item></channel></rss>`;
  expect(parseFeed(xml, FEED_URL).entries).toMatchObject([
    { link: "https://feeds.example/news/fees", markdown: "[Pier](https://feeds.example/news/pier)" },
  ]);
});

import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

// Constructed in the structure of Bluesky's replies.

const { fixtures, read, serve, asked } = await sitesBench();
const API = "https://public.api.bsky.app/xrpc/app.bsky.feed.getPostThread";
const POST = "https://bsky.app/profile/one.example/post/3abc";
const shy = { handle: "shy.example", labels: [{ val: "!no-unauthenticated" }] };
const post = (name: string, text: string, rest = {}) => ({
  uri: `at://${name}.example/app.bsky.feed.post/3abc`,
  author: { handle: `${name}.example` },
  record: { text },
  ...rest,
});

test("a gallery has its pictures", async () => {
  const items = ["a", "b"].map((name) => ({ fullsize: `https://cdn.example/${name}`, alt: name }));
  serve(API, {
    thread: { post: post("one", "Look.", { embed: { $type: "app.bsky.embed.gallery#view", items } }) },
  });
  expect((await read(POST)).content).toContain(
    "[Picture: a](https://cdn.example/a)\n\n[Picture: b](https://cdn.example/b)",
  );
});

test("a post has whole links, what it answers and quotes, and its replies", async () => {
  const facets = [
    { index: { byteStart: 5, byteEnd: 18 }, features: [{ uri: "https://pages.example/tides" }] },
  ];
  const quoted = { ...post("four", ""), value: { text: "Quoted." } };
  const embed = {
    media: { images: [{ fullsize: "https://cdn.example/a", alt: "A chart" }] },
    record: { record: quoted },
  };
  serve(API, {
    thread: {
      post: post("one", "", { record: { text: "🌊 pages.exam... *now*", facets }, embed, replyCount: 5 }),
      parent: { post: post("zero", "When?") },
      replies: [
        { post: post("two", "Thanks.", { likeCount: 3 }) },
        { post: post("shy", "Hidden.", { author: shy }), replies: [{ post: post("three", "Still here.") }] },
        { blocked: true },
        { post: post("one", "And more.") },
      ],
    },
  });
  const page = await read(POST);
  expect(page.content).toBe(`# Post by one.example on Bluesky

**@one.example**

🌊 [pages.exam...](https://pages.example/tides) \\*now\\*

[Picture: A chart](https://cdn.example/a)

Quoting [@four.example](https://bsky.app/profile/four.example/post/3abc):

> Quoted.

## In reply to

**@zero.example**

When?

## Comments

**@one.example**

And more.

**@two.example** · 3 likes

Thanks.

> **@three.example**
>
> Still here.`);
  expect(page.notes).toEqual([
    expect.stringContaining("did not send 1 "),
    expect.stringContaining("2 posts"),
  ]);
  expect(fixtures.requests[0].url.searchParams.get("uri")).toBe("at://one.example/app.bsky.feed.post/3abc");
});

test("an author who hides from signed-out readers is neither shown nor quoted", async () => {
  serve(API, { thread: { post: post("shy", "Hidden.", { author: shy }) } });
  expect(await read(POST)).toMatchObject({ content: "", error_code: "unauthorized" });
  expect(asked()).toHaveLength(1);
  const record = { ...post("shy", ""), author: shy, value: { text: "Hidden." } };
  serve(API, { thread: { post: post("one", "Look.", { embed: { record } }) } });
  expect((await read(POST)).content).toMatch(/Look\.\n\nIt quotes something that is not shown here\.$/);
});

test("a deleted post is a dead link", async () => {
  fixtures.use(http.get(API, () => HttpResponse.json({ error: "NotFound" }, { status: 400 })));
  expect(await read(POST)).toMatchObject({
    error: "Bluesky has no such post.",
    next_step: expect.stringContaining("web.archive.org"),
  });
});

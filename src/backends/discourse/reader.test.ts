import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

// Constructed in the structure of Discourse's replies. Post 3 was deleted.

const FORUM = "https://harbour.example/talk";
const TOPIC = `${FORUM}/t/tide-tables/42`;
const PAGE =
  '<meta name="generator" content="Discourse 3.5.0"><title>Tide tables</title><p>The first twenty posts.</p>';
const posts = Array.from({ length: 131 }, (_, index) => ({
  id: 1000 + index,
  post_number: index + 1,
  username: "sample_one",
  created_at: "2026-03-14T09:30:00Z",
  reply_to_post_number: index === 1 ? 1 : null,
  accepted_answer: index === 1,
  cooked: `<p><img class="avatar" alt="face" src="/a.png">Said ${index + 1}.</p>`,
})).filter(({ post_number }) => post_number !== 3);

function topicAround(number: number) {
  const start = Math.max(0, number - 6);
  const post_stream = { posts: posts.slice(start, start + 20), stream: posts.map(({ id }) => id) };
  return HttpResponse.json({ title: "Tide tables", post_stream });
}

const { read, serve, asked } = await sitesBench([
  http.get(`${FORUM}/t/42/posts.json`, ({ request }) => {
    const ids = new URL(request.url).searchParams.getAll("post_ids[]").slice(0, 20).map(Number);
    return HttpResponse.json({ post_stream: { posts: posts.filter(({ id }) => ids.includes(id)) } });
  }),
  http.get(`${FORUM}/t/42.json`, () => topicAround(1)),
  http.get(`${FORUM}/t/42/:post.json`, ({ params }) => topicAround(Number(params.post))),
  http.get(`${FORUM}/t/*`, () => HttpResponse.html(PAGE)),
]);

const said = (content: string) => [...content.matchAll(/Said (\d+)/g)].map(([, number]) => Number(number));

test("a topic on any host is read to its end, through next_url", async () => {
  const first = await read(TOPIC);
  expect(first.content).toContain(
    "## Post 2 by sample_one (solution)\n\n2026-03-14 · replying to post 1\n\nSaid 2.",
  );
  expect(first).toMatchObject({
    next_url: `${TOPIC}/102`,
    notes: [expect.stringContaining("30 more posts")],
  });
  const second = await read(`${first.next_url}`);
  expect(second.next_url).toBeUndefined();
  expect(said(first.content + second.content)).toEqual(posts.map(({ post_number }) => post_number));
});

test.each([
  [`${TOPIC}/57?u=sample_one`, 57],
  [`${FORUM}/t/42/57`, 57],
  [`${TOPIC}/3`, 4],
  [`${TOPIC}?page=2`, 22],
])("%s begins at post %d, and says that there are earlier ones", async (url, number) => {
  const { content, notes } = await read(url);
  expect(said(content)[0]).toBe(number);
  expect(notes?.[0]).toContain("earlier posts");
});

test("a fragment leads to its post", async () => {
  expect(said((await read(`${TOPIC}#post_12`)).content)).toEqual([12]);
});

test("another program's page at such an address is asked for nothing more", async () => {
  serve(TOPIC, "<p>Another forum.</p>");
  expect((await read(TOPIC)).content).toBe("Another forum.");
  expect(asked()).toHaveLength(1);
});

test("when the API refuses, the page in hand is read, with a note", async () => {
  serve(`${FORUM}/t/42.json`, 429);
  expect(await read(TOPIC)).toMatchObject({
    content: "The first twenty posts.",
    notes: [expect.stringContaining("at most 20 posts")],
  });
  expect(asked()).toHaveLength(2);
});

test("robots.txt counts for the forum's JSON", async () => {
  serve("https://harbour.example/robots.txt", "User-agent: *\nDisallow: /*.json", "text/plain");
  expect((await read(TOPIC, { SEARCH_RESPECT_ROBOTS: "true" })).content).toBe("The first twenty posts.");
  expect(asked().join()).not.toContain(".json");
});

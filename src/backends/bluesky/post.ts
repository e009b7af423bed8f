import * as z from "zod";
import { blocks, literal } from "../../extract/markup.js";
import { maybe, maybeCount, maybeText, someOf } from "../common/json.js";
import { asLines, escaped } from "../common/post-text.js";
import { link } from "../common/sections.js";

const authorSchema = z.object({
  handle: z.string(),
  displayName: maybeText,
  labels: someOf(z.object({ val: z.string() })),
});
const recordSchema = z.object({
  text: z.string(),
  createdAt: maybeText,
  reply: maybe(z.object({ root: z.object({ uri: z.string().regex(/^at:[\w/.:~-]{1,300}$/) }) })),
  langs: someOf(z.string()),
  facets: someOf(
    z.object({
      index: z.object({ byteStart: z.int(), byteEnd: z.int() }),
      features: someOf(z.object({ uri: z.string() })),
    }),
  ),
});
const quotedSchema = z.object({ uri: z.string(), author: authorSchema, value: recordSchema });
const picturesSchema = someOf(z.object({ fullsize: z.string(), alt: maybeText }));
const mediaSchema = z.object({
  images: picturesSchema,
  /** Those of a gallery. */
  items: picturesSchema,
  external: maybe(z.object({ uri: z.string(), title: maybeText })),
  playlist: maybeText,
  alt: maybeText,
});
/** With media, a quoted post lies one level deeper. */
const embedSchema = mediaSchema.extend({
  media: maybe(mediaSchema),
  record: maybe(
    z.union([
      quotedSchema,
      z.object({ record: maybe(quotedSchema) }).transform(({ record }) => record ?? null),
    ]),
  ),
});

export const postSchema = z.object({
  uri: z.string(),
  author: authorSchema,
  record: recordSchema,
  embed: maybe(embedSchema),
  likeCount: maybeCount,
  replyCount: maybeCount,
});
export type BlueskyPost = z.infer<typeof postSchema>;

/** Its author asked not to be shown to readers who are signed out. The API leaves that to its clients. */
export const isWithheld = ({ author }: Pick<BlueskyPost, "author">): boolean =>
  author.labels.some(({ val }) => val === "!no-unauthenticated");

export const addressOf = (uri: string): string =>
  uri.replace(/^at:\/\/([^/]+)\/[^/]+/, "https://bsky.app/profile/$1/post");

/** The text shows a link shortened. Its facet has the address, and its place in bytes. */
function textOf({ text, facets }: BlueskyPost["record"]): string {
  const bytes = Buffer.from(text);
  let written = "";
  let at = 0;
  for (const { index, features } of facets.toSorted(
    (one, other) => one.index.byteStart - other.index.byteStart,
  )) {
    const { byteStart: start, byteEnd: end } = index;
    if (!features[0] || start < at || end <= start) continue;
    written +=
      escaped(bytes.toString("utf8", at, start)) + link(bytes.toString("utf8", start, end), features[0].uri);
    at = end;
  }
  return asLines(written + escaped(bytes.toString("utf8", at)));
}

const mediaOf = ({ images, items, external, playlist, alt }: z.infer<typeof mediaSchema>): string =>
  blocks(
    ...[...images, ...items].map(({ fullsize, alt }) => link(alt ? `Picture: ${alt}` : "Picture", fullsize)),
    external && link(external.title || external.uri, external.uri),
    playlist && literal(alt ? `Video: ${alt}` : "A video."),
  );

function quotationOf(quoted: z.infer<typeof quotedSchema> | null): string {
  if (!quoted || isWithheld(quoted)) return "It quotes something that is not shown here.";
  const head = `Quoting ${link(`@${quoted.author.handle}`, addressOf(quoted.uri))}:`;
  return blocks(head, textOf(quoted.value).replace(/^/gm, "> "));
}

/** The post's text, with what is attached to it. */
export const markdownOf = ({ record, embed }: BlueskyPost): string =>
  blocks(
    textOf(record),
    embed && mediaOf(embed.media ?? embed),
    embed?.record === undefined ? "" : quotationOf(embed.record),
  );

import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { analysePage } from "../../extract/html/extract-page.js";
import { refuseWall } from "../../extract/html/walls.js";
import { blocks, byline, isoTime, literal } from "../../extract/markup.js";
import { objectAfter } from "../../extract/script-json.js";
import { note } from "../../notes/notes.js";
import { counted } from "../../text/clean.js";
import { maybe, maybeText, parseJson } from "../common/json.js";
import { asLines, escaped } from "../common/post-text.js";
import { link } from "../common/sections.js";
import { watchUrl } from "./addresses.js";

const CHAPTER =
  /"chapterRenderer":\{"title":\{"simpleText":("(?:[^"\\]|\\.){0,500}")\},"timeRangeStartMillis":(\d+)/g;

const playerSchema = z.object({
  playabilityStatus: maybe(z.object({ status: z.string() })),
  videoDetails: maybe(
    z.object({
      videoId: z.string(),
      title: z.string(),
      author: z.string(),
      channelId: maybeText,
      lengthSeconds: z.coerce.number().catch(0),
      viewCount: z.coerce.number().catch(0),
      shortDescription: maybeText,
    }),
  ),
  microformat: maybe(z.object({ playerMicroformatRenderer: z.object({ publishDate: maybeText }) })),
});

/** As the player shows a time: 4:05, or 1:04:05. */
function clock(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":")
    .replace(/^(?:00:)?0?/, "");
}

/** The page may list them more than once. */
function chaptersIn(html: string, id: string): string {
  const chapters = new Map(
    [...html.matchAll(CHAPTER)].map(([, title, ms]) => [Math.floor(Number(ms) / 1000), title]),
  );
  const lines = [...chapters].map(
    ([start, title = ""]) =>
      `- ${link(clock(start), `${watchUrl(id)}&t=${start}s`)} ${literal(parseJson(title, z.string()) ?? "")}`,
  );
  return lines.join("\n");
}

function withoutVideo(html: string, status: string | undefined): Failure {
  if (status === "LOGIN_REQUIRED")
    return new Failure("blocked", "YouTube asks for a sign-in to show this video.");
  if (status) return new Failure("no_content", "YouTube says that the video is not available.");
  refuseWall(html, analysePage(html));
  return new Failure("unparseable", "YouTube's page is not in the expected form.");
}

/** The data that a video's page carries for its player. */
export function extractWatchPage([html = ""]: string[]): ExtractedDocument {
  const player = parseJson(objectAfter(html, /ytInitialPlayerResponse\s*=\s*(?=\{)/) ?? "", playerSchema);
  if (!player?.videoDetails) throw withoutVideo(html, player?.playabilityStatus?.status);
  const {
    videoId,
    title,
    author,
    channelId,
    lengthSeconds,
    viewCount,
    shortDescription = "",
  } = player.videoDetails;
  const date = player.microformat?.playerMicroformatRenderer.publishDate;
  const description = asLines(escaped(shortDescription));
  const chapters = chaptersIn(html, videoId);
  return {
    title,
    author,
    published: isoTime(date),
    notes: [note("noTranscript")],
    markdown: blocks(
      `# ${literal(title)}`,
      byline(
        `Video by ${link(author, channelId && `https://www.youtube.com/channel/${channelId}`)}`,
        lengthSeconds > 0 && `length ${clock(lengthSeconds)}`,
        isoTime(date) && literal(date?.slice(0, 10) ?? ""),
        viewCount > 0 && counted(viewCount, "view"),
      ),
      description && `## Description\n\n${description}`,
      chapters && `## Chapters\n\n${chapters}`,
    ),
  };
}

const embedSchema = z.object({ title: z.string(), author_name: z.string(), author_url: maybeText });

export function extractVideoEmbed([reply = ""]: string[]): ExtractedDocument {
  const { title, author_name: author, author_url } = embedSchema.parse(JSON.parse(reply));
  const markdown = blocks(`# ${literal(title)}`, `Video by ${link(author, author_url)}`);
  return { title, author, markdown, notes: [note("noTranscript")] };
}

import type { Addresses } from "../../text/url-key.js";

export const addresses: Addresses = {
  hostOf: (hostname) => (/^(?:m\.)?youtube\.com$/.test(hostname) ? "youtube.com" : undefined),
};

const VIDEO_HOST = /^(?:(?:www|m|music)\.)?youtube(?:-nocookie)?\.com$/;
const VIDEO_PATH = /^\/(?:shorts|embed|live|v)\/([^/]+)\/?$/;

function namedIn({ host, pathname, searchParams }: URL): string | null | undefined {
  if (host === "youtu.be") return pathname.split("/")[1];
  if (!VIDEO_HOST.test(host)) return undefined;
  return /^\/watch\/?$/.test(pathname) ? searchParams.get("v") : VIDEO_PATH.exec(pathname)?.[1];
}

/** The id of the video at an address. An embedded playlist has a word of the same length in its place. */
export const videoAt = (url: URL): string | undefined =>
  /^(?!videoseries)[\w-]{11}$/.exec(namedIn(url) ?? "")?.[0];

export const watchUrl = (id: string): string => `https://www.youtube.com/watch?v=${id}`;

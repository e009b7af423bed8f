import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import type { NetRequest, NetResponse } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import { bodyText } from "../../text/body-text.js";
import { botWall, isWallReply } from "../../text/walls.js";
import type { BackendContext } from "../context.js";

/** A page of hits is a few hundred kilobytes at most, and is parsed on the main thread. */
const MAX_REPLY_BYTES = 4_000_000;
const MAX_REFUSAL_BYTES = 256 * 1024;
const WEB_PAGE = /^\s*<(?!\?xml|feed\b)/;

export type BackendRequest = Omit<NetRequest, "signal" | "maxBytes">;
export type Fields = Record<string, string | number | undefined>;

export interface Reply extends NetResponse {
  text: string;
}

/** How to read one backend's replies. */
export interface Reading<Value> {
  /** The backend's name in a sentence. */
  label: string;
  /** Gives undefined for a text that holds neither hits nor the backend's own way to say that there are none. */
  parse: (text: string) => Value | undefined;
  /** Recognises the refusals that the status alone would name wrongly. */
  refusal?: (reply: Reply, now: number) => Failure | undefined;
}

function encodeFields(fields: Fields): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export const withFields = (url: string, fields: Fields): string => `${url}?${encodeFields(fields)}`;

/** Posts the fields as a form, or puts them in the address when the relay, which takes only a GET, is in the way. */
export function postForm(request: BackendRequest, fields: Fields, context: BackendContext): BackendRequest {
  if (context.network.isRelayed(request)) return { ...request, url: withFields(request.url, fields) };
  const headers = { ...request.headers, "content-type": "application/x-www-form-urlencoded" };
  return { ...request, method: "POST", headers, body: encodeFields(fields) };
}

/** A key that only raises a quota is left behind when the route is the relay, which is given no secret. */
export const usableKey = (key: string | undefined, { relay }: Config): string | undefined =>
  relay ? undefined : key;

export function postJson(request: BackendRequest, body: object): BackendRequest {
  const headers = { ...request.headers, "content-type": "application/json" };
  return { ...request, method: "POST", headers, body: JSON.stringify(body) };
}

/** Asks for JSON unless the headers say otherwise. Of the redirects to another origin, it follows only http to https. */
export async function send(request: BackendRequest, context: BackendContext): Promise<NetResponse> {
  const response = await context.network.request({
    redirects: "same-origin",
    ...request,
    headers: { accept: "application/json", ...request.headers },
    maxBytes: () => MAX_REPLY_BYTES,
    signal: context.signal,
  });
  const secure = request.url.replace(/^http:/, "https:");
  const isRedirect = response.status >= 300 && response.status < 400;
  const target = isRedirect && secure !== request.url ? URL.parse(response.headers.location ?? "") : null;
  return target?.origin === new URL(secure).origin ? send({ ...request, url: secure }, context) : response;
}

/** The parsed reply, or the Failure that its body and status amount to. */
export function readReply<Value>(response: NetResponse, reading: Reading<Value>, now: number): Value {
  const { label, parse, refusal } = reading;
  if (response.isPartial) throw new Failure("unparseable", `The reply from ${label} was cut short.`);
  // A relay may drop or replace the content type, and a `<meta charset>` inside JSON is only a hit's text.
  const text = bodyText({ body: response.body, charset: response.charset, mediaType: "text/plain" });
  const refused = refusal?.({ ...response, text }, now);
  if (refused) throw refused;
  const byStatus = statusFailure(label, response, now);
  const value = byStatus ? undefined : parse(text);
  if (value !== undefined) return value;
  if (byStatus?.code === "rate_limited") throw byStatus;
  // Only a reply that the parser gave up on can be a wall: real hits may well mention captchas.
  if (isWallReply(response, text)) throw botWall(label);
  // DuckDuckGo turns a client away with this status, at times with no body at all.
  if (response.status === 202) throw throttled(label, response, now);
  throw (
    byStatus ??
    new Failure("unparseable", `The reply from ${label} was cut short or is not in the expected form.`)
  );
}

export async function ask<Value>(
  request: BackendRequest,
  reading: Reading<Value>,
  context: BackendContext,
): Promise<Value> {
  return readReply(await send(request, context), reading, context.now());
}

/** A reply to be parsed elsewhere, as a page's may be too long for this thread. It rejects as `ask` does. */
export async function download(
  request: BackendRequest,
  reading: Omit<Reading<unknown>, "parse">,
  context: BackendContext,
): Promise<NetResponse> {
  return accepted(await send(request, context), reading, context.now());
}

/** The response, unless it is a refusal, an error or a web page. Refusals are short, so a long reply is not decoded. */
export function accepted(
  response: NetResponse,
  reading: Omit<Reading<unknown>, "parse">,
  now: number,
): NetResponse {
  const isPlainlyData =
    response.status === 200 && !response.isPartial && response.body.length > MAX_REFUSAL_BYTES;
  const parse = (text: string): NetResponse | undefined => (WEB_PAGE.test(text) ? undefined : response);
  return isPlainlyData ? response : readReply(response, { ...reading, parse }, now);
}

/** A 429 in all but its status: the wait comes from Retry-After, as for a real one. */
export function throttled(label: string, reply: NetResponse, now: number, waitMs?: number): Failure {
  const retryAfterMs = statusFailure(label, { ...reply, status: 429 }, now)?.retryAfterMs ?? waitMs;
  return new Failure("rate_limited", `${label} is limiting requests.`, {
    retryAfterMs,
  });
}

/** The backend's own words are left out, since they may quote the key. */
export function badCredentials(label: string, setting: string): Failure {
  return new Failure("unauthorized", `${label} did not accept the credentials.`, {
    nextStep: `Check ${setting}.`,
  });
}

export function missingSetting(label: string, setting: string): Failure {
  return new Failure("not_configured", `${label} needs ${setting}, which is not set.`, {
    nextStep: `Set ${setting}, or use another source.`,
  });
}

import type { System } from "./transport/system.js";

export interface NetRequest {
  url: string;
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  /** Headers that hold a secret. They never follow a redirect to another origin, and never reach the relay. */
  credentials?: Record<string, string>;
  /** Headers that depend on the address, and so are asked for again after each redirect. */
  headersFor?: (url: URL) => Record<string, string>;
  body?: string;
  /**
   * With `same-origin`, a redirect to another site is returned as the response. With `manual` every redirect is, and
   * the cookies are the caller's to keep. The default is `follow`.
   */
  redirects?: "follow" | "same-origin" | "manual";
  /** The user's own SearXNG or Nitter: its origin may be private, and is reached directly when it is local. */
  ownServer?: boolean;
  /** Who is asking, on a shared server. Callers take turns at a host, and none holds more than half of its places. */
  caller?: string;
  /** Whether a redirect to this address is returned as the response, with `leadsTo`. */
  stopsAt?: (url: URL) => boolean;
  /** Called before the first request and before each redirect is followed. It may wait, or reject to stop there. */
  admit?: (url: URL) => Promise<void>;
  /**
   * The limit on the decompressed body of a 2xx response, given its media type and address. It may throw a Failure
   * to refuse it unread. Of any other response only the start is kept, so that its body never hides its status.
   */
  maxBytes?: (mediaType: string, url: string) => number;
  /** Told how many bytes of a 2xx body are held, after each chunk. Reading waits for the promise that it returns. */
  onBytes?: (total: number) => Promise<void> | undefined;
  /**
   * Told `queued` when the request begins to wait for its turn at the host, `started` when it gets it, and `answered`
   * when the headers arrive. A redirect or a second try begins again with `queued`.
   */
  onStage?: (stage: "queued" | "started" | "answered") => void;
  /** Carries both cancellation and the deadline. The request rejects with its reason. */
  signal: AbortSignal;
}

export interface NetResponse {
  status: number;
  /** The address after redirects. */
  url: string;
  /** Of a redirect that `stopsAt` kept from being followed. */
  leadsTo?: URL;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** The Set-Cookie lines, given only with `manual` redirects. */
  cookies?: string[];
  /** The content type in lower case, without parameters. Empty when there is none. */
  mediaType: string;
  /** The charset parameter of the content type. */
  charset?: string;
  /** The relay or proxy that passed it on, in words. An error status may be that server's own. */
  via?: string;
  /** The body is known to be, or may be, only a part of the document. */
  isPartial?: boolean;
  /** Decompressed. */
  body: Uint8Array;
}

/** The only way out. */
export interface Network {
  /** Resolves for any status. Rejects with a Failure when no complete response came. */
  request(request: NetRequest): Promise<NetResponse>;
  /** Whether this request would go through the relay, which takes only a GET with no credentials. */
  isRelayed(request: Pick<NetRequest, "url" | "ownServer">): boolean;
  /** Whether the host is known to be off the public internet, or is one that the user keeps off the proxy. */
  isPrivate(url: URL): boolean;
  /** How requests leave, in words and without credentials. */
  readonly route: string;
  close(): Promise<void>;
}

export interface NetworkOptions {
  /** On a server with many callers, a DNS answer in 198.18.0.0/15 is refused like any other private address. */
  shared?: boolean;
  /** For tests: the loopback port that is dialled, without TLS or DNS, in place of a public host. */
  fixturePort?: (protocol: string) => number;
  /** For tests: stands in for the resolver and the dialler of the operating system. */
  system?: System;
}

import type { CookieJar } from "tough-cookie";

/** Bounds the header that a site can make Delve send, and the work of parsing. Browsers have the same limit. */
const MAX_COOKIE_LENGTH = 4096;
const MAX_COOKIES_PER_RESPONSE = 50;
/** Browsers drop a cookie that holds a control byte, and no header could carry it back. */
const UNSENDABLE = /[^\t -~\x80-\xff]/;

/** The cookies of one redirect chain, which some sites need in order to let a visitor past their front door. */
export interface Cookies {
  store(url: URL, setCookie: string[] | undefined): Promise<void>;
  headerFor(url: URL): Promise<Record<string, string>>;
}

export function createCookies(): Cookies {
  let jar: CookieJar | undefined;
  return {
    async store(url, setCookie = []): Promise<void> {
      const lines = setCookie.filter((line) => line.length <= MAX_COOKIE_LENGTH && !UNSENDABLE.test(line));
      for (const line of lines.slice(0, MAX_COOKIES_PER_RESPONSE)) {
        jar ??= new (await import("tough-cookie")).CookieJar();
        // A cookie that a browser would refuse is skipped, as a browser would.
        await jar.setCookie(line, url).catch(() => {});
      }
    },
    async headerFor(url): Promise<Record<string, string>> {
      const cookie = await jar?.getCookieString(url).catch(() => "");
      return cookie ? { cookie } : {};
    },
  };
}

import { HttpResponse, http, type RequestHandler } from "msw";
import { afterAll, afterEach, beforeAll } from "vitest";
import { openReader } from "../../../fixtures/pages/reader.js";
import { type FixtureServer, startFixtureServer } from "../../../fixtures/server.js";
import type { SettingsInput } from "../../../src/config/settings.js";

export const APP = "https://app.example";
export const PROSE =
  "The harbour dries at low water, so boats with a deep keel should wait outside until the flood. "
    .repeat(3)
    .trim();

/** A page with no text of its own. Its script has `root` to draw in, and `PROSE`. */
export const shell = (script: string, markup = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Harbour app</title>${markup}<div id="root"></div>
  <script type="module">const root = document.getElementById("root"), PROSE = "${PROSE}"; ${script}</script>`;

/** A script that draws an article, which ends with the value of this expression. */
export const article = (ending = '""') =>
  `root.innerHTML = "<main><h1>Harbour notes</h1><p>" + PROSE + "</p><p>" + (${ending}) + "</p></main>";`;

export const draws = (html: string) => `root.innerHTML = ${JSON.stringify(html)};`;

export const app = (path: string, script: string, markup?: string): RequestHandler =>
  http.get(APP + path, () => HttpResponse.html(shell(script, markup)));

/** A fixture server for the file's tests, and readers on it that may use the machine's browser. */
export function useSites(handlers: RequestHandler[] = []) {
  let server: FixtureServer;
  beforeAll(async () => {
    server = await startFixtureServer(handlers);
  });
  afterEach(() => server.reset());
  afterAll(() => server.close());
  return {
    server: () => server,
    asked: (path: string) => server.requests.filter(({ url }) => url.pathname === path),
    open(handlers: RequestHandler[] = [], settings: SettingsInput = {}) {
      server.use(...handlers);
      return openReader(server, { SEARCH_BROWSER: "auto", ...settings });
    },
  };
}

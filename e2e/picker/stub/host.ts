import type { Page } from "@playwright/test";
import { bundlePicker } from "../../../scripts/bundle-picker.js";
import { withAudiences } from "../../../src/text/picker-marks.js";
import { AUDIENCES, delveResult, QUERY, samplePage, searchResult } from "./samples.js";

let bundled: Promise<{ html: string }> | undefined;

/** Loads the real picker over the stubbed SDK. A test replaces entries of `answers` to play another host. */
export async function openPicker(page: Page, context = {}) {
  bundled ??= bundlePicker({ "@modelcontextprotocol/ext-apps": "./e2e/picker/stub/sdk.ts" });
  const requests = [];
  const answers = {
    connect: () => ({ theme: "light", availableDisplayModes: ["inline", "fullscreen"], ...context }),
    search: () => searchResult(),
    delve_sources: ({ picks }) => delveResult(picks.map(samplePage)),
    updateModelContext: () => ({}),
    sendMessage: () => ({}),
    openLink: () => ({}),
    cancel: () => ({}),
    requestDisplayMode: (mode) => ({ mode }),
  };
  await page.exposeFunction("askHost", async (method, params) => {
    requests.push({ method, params });
    try {
      return { result: await answers[method](params) };
    } catch ({ message, code }) {
      return { error: { message, code } };
    }
  });
  await page.setContent(withAudiences((await bundled).html, AUDIENCES));
  await page.waitForFunction("window.app");

  const notify = (handler, params) =>
    page.evaluate(([name, value]) => window.app[name](value), [handler, params]);
  return {
    answers,
    notify,
    /** The parameters of each request of one kind, in order. */
    sent: (method) => requests.filter((request) => request.method === method).map(({ params }) => params),
    /** Plays the model's call of `search`. */
    async show(result = searchResult(), args = {}) {
      await notify("ontoolinput", { arguments: { query: QUERY, ...args } });
      await notify("ontoolresult", result);
    },
    /** Keeps requests of one kind waiting, or some of them, until the function that it gives is called. */
    hold(method, applies = (_params) => true) {
      const answer = answers[method];
      let release = () => undefined;
      const released = new Promise((resolve) => {
        release = resolve;
      });
      answers[method] = (params) => (applies(params) ? released.then(() => answer(params)) : answer(params));
      return release;
    },
  };
}

export function refuse() {
  throw Object.assign(new Error("Method not found"), { code: -32601 });
}

export function timeOut() {
  throw Object.assign(new Error("Request timed out"), { code: "REQUEST_TIMEOUT" });
}

import { expect, onTestFinished, test } from "vitest";
import { articleHtml } from "../../../fixtures/pages/html.js";
import { buildPdf } from "../../../fixtures/pages/pdf.js";
import { createScheduler, threadFor } from "./scheduler.js";

const jobOf = (mediaType: string, body: Uint8Array) => ({
  document: { url: "https://pages.example/", mediaType, body },
  extractor: "builtin" as const,
});

test("a web page does not wait behind nine long PDFs, and they count as no backlog", async () => {
  const scheduler = createScheduler();
  onTestFinished(scheduler.close);
  const cancel = new AbortController();
  const pages = Array.from({ length: 45 }, () =>
    Array(40).fill("High water is at noon, and low water at six."),
  );
  let pdfsRead = 0;
  const pdfs = Array.from({ length: 9 }, () =>
    scheduler
      .extract(jobOf("application/pdf", buildPdf(pages)), {
        caller: "one",
        signal: AbortSignal.any([cancel.signal]),
      })
      .then(() => pdfsRead++),
  );
  expect(scheduler.backlogMs()).toBe(0);
  const page = Buffer.from(articleHtml.padEnd(100_000));
  await scheduler.extract(jobOf("text/html", page), { caller: "one", signal: cancel.signal });
  // In one queue with them, it would have started only when seven had ended.
  expect(pdfsRead).toBeLessThan(7);
  cancel.abort();
  await Promise.allSettled(pdfs);
});

test.each([
  ["a note", "text/html", 2000, 20, "main", "main"],
  ["an article", "text/html", 100_000, 1000, "main", "worker"],
  ["a long manual", "text/html", 2_000_000, 20_000, "main", "heavy"],
  ["a page of little but tags", "text/html", 200_000, 40_000, "worker", "heavy"],
  ["a huge page", "text/html", 7_000_000, 100, "worker", "heavy"],
  ["a large table", "text/csv", 2_000_000, 0, "worker", "heavy"],
])("%s has its thread, for one user and for many", (_name, mediaType, bytes, tags, ...threads) => {
  const job = jobOf(mediaType, Buffer.from("<p>".repeat(tags).padEnd(bytes)));
  expect([false, true].map((isShared) => threadFor(job, isShared))).toEqual(threads);
});

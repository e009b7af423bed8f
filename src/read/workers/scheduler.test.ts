import { expect, onTestFinished, test } from "vitest";
import { articleHtml } from "../../../fixtures/pages/html.js";
import { buildPdf } from "../../../fixtures/pages/pdf.js";
import { createScheduler } from "./scheduler.js";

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
      .forMany(jobOf("application/pdf", buildPdf(pages)), AbortSignal.any([cancel.signal]))
      .then(() => pdfsRead++),
  );
  expect(scheduler.backlogMs()).toBe(0);
  const page = Buffer.from(articleHtml.padEnd(100_000));
  await scheduler.forMany(jobOf("text/html", page), cancel.signal);
  // In one queue with them, it would have started only when seven had ended.
  expect(pdfsRead).toBeLessThan(7);
  cancel.abort();
  await Promise.allSettled(pdfs);
});

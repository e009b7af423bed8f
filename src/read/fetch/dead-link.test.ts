import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

const { fixtures, read, serve, asked } = await sitesBench();
const GONE = "https://pages.example/gone";

test.each([404, 410])(
  "after HTTP %d the archive is offered, without the login, and is not asked",
  async (status) => {
    serve(GONE, status);
    const { next_step } = await read("https://user:secret@pages.example/gone?a=1#part");
    expect(next_step?.split(" ").at(-1)).toBe(`https://web.archive.org/web/2/${GONE}?a=1`);
    expect(asked()).toEqual(["pages.example/gone"]);
  },
);

test("so it is for a host that does not answer", async () => {
  fixtures.use(http.get(GONE, () => HttpResponse.error()));
  expect(await read(GONE)).toMatchObject({
    error_code: "unreachable",
    next_step: expect.stringContaining("web.archive.org"),
  });
});

test("it is not offered for a refusal, a private host or the archive itself", async () => {
  serve(GONE, 403);
  const allowed = { SEARCH_ALLOW_PRIVATE: new URL(fixtures.origin).host };
  for (const url of [GONE, `${fixtures.origin}/gone`, `https://web.archive.org/web/2/${GONE}`]) {
    const { error, next_step } = await read(url, allowed);
    expect(error).toMatch(/HTTP 40[34]/);
    expect(next_step).not.toContain("Wayback");
  }
});

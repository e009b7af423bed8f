import type { Client } from "@modelcontextprotocol/client";
import { http } from "msw";
import { afterAll, beforeAll, expect, test } from "vitest";
import { noisePng } from "../../fixtures/documents/png.js";
import { documentFixture } from "../../fixtures/documents/read.js";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { buildPdf } from "../../fixtures/pages/pdf.js";
import { startFixtureServer } from "../../fixtures/server.js";
import type { DelveSourcesOutput } from "../../src/contract/generated/types.js";
import { connect, runCli, serverEnv } from "../support/server.js";

const flag = documentFixture("flag.png");
const ports = Array.from(
  { length: 5000 },
  (_, at) => `Port ${at};${at === 4321 ? "Albatross" : "Gull"};${at},5`,
);
const FILES: Record<string, [type: string, body: Uint8Array | string]> = {
  flag: ["image/png", flag],
  tall: ["image/png", noisePng(100, 6500)],
  broken: ["image/png", flag.subarray(0, 60)],
  report: [
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    documentFixture("report.docx"),
  ],
  deck: ["application/octet-stream", documentFixture("deck.pptx")],
  ports: ["text/csv", ["Port;Ship;Dues", ...ports].join("\n")],
  manual: [
    "application/pdf",
    buildPdf(Array.from({ length: 60 }, (_, at) => Array(20).fill(`Entry ${at + 1}.`))),
  ],
};
const fixtures = await startFixtureServer(
  Object.entries(FILES).map(([name, [type, body]]) => http.get(`${PAGES}/${name}`, () => typed(type, body))),
);
let client: Client;

beforeAll(async () => {
  client = await connect(serverEnv(fixtures));
});
afterAll(async () => {
  await client.close();
  await fixtures.close();
});

async function delve(args: Record<string, unknown>) {
  const { content, structuredContent } = await client.callTool({ name: "delve_sources", arguments: args });
  const [first, ...images] = content;
  return {
    text: first?.type === "text" ? first.text : "",
    images,
    pages: (structuredContent as unknown as DelveSourcesOutput).pages,
  };
}

test("a picture comes as image content, once, and the text says so, even after a damaged one", async () => {
  expect((await delve({ picks: [`${PAGES}/broken`] })).pages[0].error_code).toBe("unparseable");
  const { text, images, pages } = await delve({ picks: [`${PAGES}/flag`] });
  expect(images).toEqual([{ type: "image", mimeType: "image/png", data: flag.toString("base64") }]);
  expect(pages[0].pictures).toEqual([{ mime_type: "image/png", width: 40, height: 20 }]);
  expect(text).toMatch(/A PNG picture of 40 × 20 pixels.*Attached/s);
});

test("a tall picture comes four parts at a time, and a part can be asked for", async () => {
  const picks = [`${PAGES}/tall`];
  const first = await delve({ picks });
  expect(first.text).toContain("of the picture's 6 parts: 1, 2, 3, 4.");
  const rest = await delve({ picks, offset: first.pages[0].next_offset });
  expect(rest.text).toContain("of the picture's 6 parts: 5, 6.");
  expect([first.images.length, rest.images.length, rest.pages[0].next_offset]).toEqual([4, 2, undefined]);
  expect((await delve({ picks, section: "Part 5" })).images).toEqual([rest.images[0]]);
  expect((await delve({ picks, query: "opening hours" })).images).toEqual(first.images);
});

test("the command line says that it cannot print a picture, and gives its bytes as JSON", async () => {
  const printed = await runCli(["read", `${PAGES}/flag`], serverEnv(fixtures));
  expect(printed).toMatchObject({ code: 0, stderr: expect.stringContaining("1 picture cannot be printed") });
  const { stdout } = await runCli(["read", "--json", `${PAGES}/flag`], serverEnv(fixtures));
  expect(JSON.parse(stdout).pages[0].pictures[0].data).toBe(flag.toString("base64"));
});

test("a Word file's section and a slide can be asked for", async () => {
  const { pages } = await delve({
    picks: [
      { url: `${PAGES}/report`, section: "Accounts" },
      { url: `${PAGES}/deck`, section: "Slide 2" },
    ],
  });
  expect(pages[0].content).toMatch(/^## Accounts.*\| March \| \| 40 \|/s);
  expect(pages[1].content.trim()).toBe("## Slide 2\n\nThis slide has no title.");
});

test("a CSV file is asked by row, and a later part has the header too", async () => {
  const picks = [`${PAGES}/ports`];
  expect((await delve({ picks, query: "albatross", max_chars: 600 })).pages[0].content).toMatch(
    /\| Port \| Ship \| Dues \|.*\| Port 4321 \| Albatross \| 4321,5 \|/s,
  );
  const offset = (await delve({ picks })).pages[0].next_offset;
  expect((await delve({ picks, offset })).text).toContain("| Port | Ship | Dues |");
});

test("the text says how to read on in a long PDF, and the command line prints all of it", async () => {
  const { text, pages } = await delve({ picks: [`${PAGES}/manual`], max_chars: 500 });
  expect(text).toContain(`pass next_offset ${pages[0].next_offset}`);
  const { stdout } = await runCli(["read", `${PAGES}/manual`], serverEnv(fixtures));
  expect(stdout.match(/^## Page \d+$/gm)).toHaveLength(60);
});

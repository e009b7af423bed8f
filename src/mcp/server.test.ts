import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { TOOL_CONTRACTS } from "../contract/generated/spec.js";
import { PICKER_ID, PICKER_META } from "../text/picker-marks.js";
import { createServer } from "./server.js";

const page = {
  id: "",
  title: "A",
  source: "web",
  url: "https://a.example/",
  content: "```\nends in blanks  \n\n",
};
const read = { mode: "delve", count: 1, pages: [page] };
const found = {
  output: { mode: "pick", query: "a", count: 0, results: [] },
  sourceNotes: { arxiv: ["Slow."] },
};

async function connect() {
  const core = {
    config: { tools: ["search", "delve_sources"], resultFormat: "auto" },
    log: () => undefined,
    expectRead: () => undefined,
    reader: async () => ({ read: async () => read }),
    searcher: async () => ({ search: async () => found }),
  };
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1.0.0" });
  await Promise.all([createServer(core).connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

test("the picker's own read comes back as exact JSON, and a model's read pays nothing for that", async () => {
  const client = await connect();
  const call = (id) =>
    client.callTool({ name: "delve_sources", arguments: { picks: [{ id, url: page.url }] } });
  expect(JSON.parse((await call(PICKER_ID)).content[0].text)).toEqual(read);
  const forModel = await call("wiki-0");
  expect(forModel.content).toEqual([{ type: "text", text: expect.stringMatching(/^## A\n/) }]);
  expect(forModel._meta?.[PICKER_META]).toBeUndefined();
});

test("a search gives the picker each source's notes", async () => {
  const { _meta } = await (await connect()).callTool({ name: "search", arguments: { query: "a" } });
  expect(_meta[PICKER_META]).toEqual({ sourceNotes: found.sourceNotes });
});

test("the size that delve_sources declares holds its largest read, and is one that Claude Code accepts", async () => {
  const { picks, max_chars } = TOOL_CONTRACTS.delve_sources.inputSchema.properties;
  const { tools } = await (await connect()).listTools();
  const declared = tools[1]._meta["anthropic/maxResultSizeChars"];
  expect(declared).toBeGreaterThanOrEqual(picks.maxItems * max_chars.maximum * 1.25);
  expect(declared).toBeLessThanOrEqual(500_000);
});

// The API's replies here are constructed.
import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

const { read, serve, asked } = await sitesBench();
const API = "https://api.stackexchange.com/2.3";
const answer = (id: number) => ({ answer_id: id, question_id: 7, body: `<p>Said ${id}.</p>` });

test.each([
  ["a/72", [71, 72]],
  ["a/72/12345", [71]],
])("the share link /%s leads to its answer, when the best are %j", async (path, best) => {
  serve(`${API}/answers/72`, { items: [answer(72)] });
  serve(`${API}/questions/7`, { items: [{ title: "Why?", body: "<p>Asked.</p>" }] });
  serve(`${API}/questions/7/answers`, { items: best.map(answer) });
  expect(await read(`https://stackoverflow.com/${path}`)).toMatchObject({
    title: "Why?",
    content: "## Answer 2\n\nSaid 72.",
  });
  expect(asked().filter((address) => !address.startsWith("api."))).toEqual([]);
});

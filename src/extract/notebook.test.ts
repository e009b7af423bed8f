import { expect, test } from "vitest";
import { withWords } from "../../fixtures/notes.js";
import { extractDocument } from "./extract.js";

const read = (notebook: object) =>
  extractDocument(
    {
      url: "https://pages.example/raw",
      mediaType: "text/plain",
      body: Buffer.from(JSON.stringify(notebook, null, 1)),
    },
    { extractor: "builtin" },
  ).then(withWords);

test("a notebook gives its text, its code and what that printed, and no picture's bytes", async () => {
  const table = "<table><tr><th>Shed</th><th>Sacks</th></tr><tr><td>Upper</td><td>8</td></tr></table>";
  const outputs = [
    { output_type: "stream", text: ["10%\r100%\n", "done\n"] },
    { output_type: "execute_result", data: { "text/plain": "Upper 8", "text/html": table } },
    { output_type: "display_data", data: { "image/png": "iVBORw0KGgo=" } },
    { output_type: "error", ename: "Oops", evalue: "no", traceback: ["\u001b[31mOops\u001b[0m: no"] },
  ];
  const cells = [
    { cell_type: "markdown", source: ["# Stock\n", "![Plan](data:image/png;base64,iVBORw0KGgo=)"] },
    { cell_type: "code", source: "count(sheds)", outputs },
  ];
  expect(await read({ nbformat: 4, metadata: { language_info: { name: "R" } }, cells })).toMatchObject({
    title: "Stock",
    markdown: [
      "# Stock\n![Plan](data:)",
      "```R\ncount(sheds)\n```",
      "Output:",
      "```text\n100%\ndone\n```",
      "| Shed | Sacks |\n| --- | --- |\n| Upper | 8 |",
      "(A picture.)",
      "```text\nOops: no\n```",
    ].join("\n\n"),
    notes: [expect.stringContaining("1 picture")],
  });
});

test("so does one of version 3", async () => {
  const cells = [
    { cell_type: "heading", level: 2, source: "Sums" },
    { cell_type: "code", input: ["1 + 1"], outputs: [{ output_type: "pyout", text: ["2"] }] },
  ];
  expect((await read({ nbformat: 3, worksheets: [{ cells }] })).markdown).toBe(
    "## Sums\n\n```\n1 + 1\n```\n\nOutput:\n\n```text\n2\n```",
  );
});

test("JSON that only mentions a notebook's fields stays JSON", async () => {
  const { markdown } = await read({ nbformat: 4, about: { cell_type: "code" } });
  expect(markdown).toContain('"about"');
});

test.each([
  ["JSON", { data: { "application/json": { k: 42 }, "text/plain": "<IPython.JSON object>" } }, '{"k":42}'],
  ["a formula with its picture", { data: { "image/png": "AAAA", "text/latex": "$x^2$" } }, "$x^2$"],
  ["a plot that a script draws", { data: { "application/vnd.plotly.v1+json": {} } }, "(A picture.)"],
  ["a count that steps back", { text: "at 10%\b\b\b99%" }, "at 99%"],
  ["words after data", { text: "data:image/png;charset=utf-8;base64,AAAA\nTotal\n42" }, "data:\nTotal\n42"],
])("an output keeps %s", async (_name, output, text) => {
  const cells = [{ cell_type: "code", source: "show()", outputs: [output] }];
  expect((await read({ nbformat: 4, cells })).markdown).toContain(text);
});

import { expect, test } from "vitest";
import { rstToMarkdown } from "./rst-markdown.js";

test.each([
  [
    "titles",
    "====\nKiln\n====\n\nUse\n~~~\n\nText.\n\nMore\n~~~~",
    "# Kiln\n\n\n\n## Use\n\n\nText.\n\n## More",
  ],
  [
    "code",
    ".. code-block:: sh\n   :linenos:\n\n   # heat\n   fire ``x``\n\nDone.",
    "\n\n```sh\n# heat\nfire ``x``\n```\nDone.",
  ],
  ["a literal block at the end", "Run::\n\n  fire", "Run:\n```\nfire\n```"],
  ["a session", "So:\n\n>>> 1\n1\n\nDone.", "So:\n```pycon\n>>> 1\n1\n```\nDone."],
  [
    "an entry with a warning and code",
    ".. c:function:: int fire(int cone)\n\n   .. warning:: Hot.\n\n   As in::\n\n      fire(6)\n\nDone.",
    "`int fire(int cone)`\n\n**Warning:** Hot.\n\nAs in:\n```\nfire(6)\n```\nDone.",
  ],
  [
    "a table",
    "Cones:\n\n== ===\nNo Deg\n== ===\n6  999\n== ===\n\nDone.",
    "Cones:\n```\n== ===\nNo Deg\n== ===\n6  999\n== ===\n```\nDone.",
  ],
  [
    "links and roles",
    "See `this <https://a.example>`_, :func:`~fire`, :ref:`Use <use>`, :pep:`8` and 10\\ :sup:`3`.",
    "See [this](https://a.example), `fire`, Use, :pep:`8` and 10\\ :sup:`3`.",
  ],
  [
    "a comment and a label, but not a footnote",
    ".. Old\n   text\n.. _use:\n.. [1] Kept.",
    "\n\n\n.. [1] Kept.",
  ],
  ["what is not understood", ".. toctree::\n\n   use", ".. toctree::\n\n   use"],
])("%s", (_name, rst, markdown) => {
  expect(rstToMarkdown(rst)).toBe(markdown);
});

test("every word stays on its line, however the parts are mixed", () => {
  const parts = [
    "",
    "",
    "W",
    "  W",
    "     W",
    "W::",
    "  W::",
    ".. note:: W",
    ".. code::",
    "  .. data:: W",
    "+---+",
    "== ==",
    ">>> W",
    ".. other:: W",
  ];
  let seed = 1;
  for (let round = 0; round < 500; round++) {
    const lines = Array.from({ length: 14 }, (_, at) => {
      seed = (seed * 48271) % 2147483647;
      return parts[seed % parts.length].replace("W", `word${at}.`);
    });
    const written = rstToMarkdown(lines.join("\n")).split("\n");
    for (const [at, line] of lines.entries())
      if (line.includes("word")) expect(written[at], lines.join("\n")).toContain(`word${at}.`);
  }
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withWords } from "../../fixtures/notes.js";
import { parseQuestion } from "../text/question.js";
import { documentOf } from "./answer.js";
import { blocksOf } from "./blocks.js";
import { survey } from "./candidates.js";
import { excerpt } from "./excerpt.js";
import { rankPassages } from "./score.js";

const filler = (count) => `${"The sea is wide and grey. ".repeat(9).trim()}\n\n`.repeat(count);
const ask = (markdown, query, more = {}) => withWords(excerpt(markdown, { maxChars: 600, query, ...more }));
const best = (markdown, query) => markdown.slice(ask(markdown, query).places?.[0].offset).split("\n")[0];

describe("exact matches", () => {
  test.each([
    ["-s", "Pass -S, --s or x-s.", "Pass -s."],
    ["-S", "Pass -s or -s.", "Pass `-S`."],
    ["–force", "Use force, or --force-all.", "Use --force."],
    ["--no-edit", "There is no edit.", "Use --\\[no-\\]edit."],
    ["safe.directory", "A safe directory is a directory that is safe.", "Set safe.directory."],
    ["3.1", "In 3.11, 1.3 and 2.3.1.", "In v3.1 it came."],
    ["ORA-00942", "ORA-00941 and TNS-00942.", "ORA-00942 is raised."],
    ['"out of range"', "A range is out, out of a range.", "It is *out of*\nrange."],
    ["PATH", "The path is set.", "The PATH is set."],
  ])("%s is not %j but %j", (query, decoy, wanted) => {
    const page = `${filler(12)}## Decoy\n\n${decoy}\n\n${filler(2)}## Wanted\n\n${wanted}\n\n${filler(2)}`;
    expect(best(page, query)).toBe("## Wanted");
  });
});

describe("entries", () => {
  const entries = {
    "-s": "**-s**\n\n**--signoff**\n\nAdds a trailer.\n\n",
    "-S": "**-S\\[\\<key>\\]**  \n**--sign=\\<key>**\n\nSigns with a key. See -s.\n\n",
    "--cleanup": "**--cleanup=\\<mode>**\n\nOne of:\n\n**strip**\n\nDrops comments.\n\n",
    "safe.directory": "**safe.directory**\n\nTrusts a folder.\n\n**Note**\n\nThe default is none.\n\n",
    work_mem: "## `work_mem` (`integer`)\n\nMemory for a sort.\n\n",
    "-h": "## -h\n\n## --help\n\nPrints the usage.\n\n",
    getcwd: "## os.getcwd()\n\nGives the folder, whatever work_mem is.\n\n",
  };
  const page = `# Tool\n\n${filler(6)}${Object.values(entries).join("")}## Codes\n\n| Code | Name |\n| --- | --- |\n| \`23505\` | unique |\n| 2 | other |`;

  test.each(Object.entries(entries))(
    "%s is all that its section or a query for it returns",
    (name, entry) => {
      expect(excerpt(page, { maxChars: 600, section: name }).content).toBe(entry);
      const { content, outline, places } = ask(page, name);
      expect(content).toBe(`# Tool\n\n[…]\n\n${entry}[…]`);
      expect([outline, places?.[0].offset]).toEqual([undefined, page.indexOf(entry)]);
    },
  );

  test("each name of an entry works, and a row is a section under its header", () => {
    expect(excerpt(page, { maxChars: 600, section: "--sign" }).content).toBe(entries["-S"]);
    expect(excerpt(page, { maxChars: 600, section: "23505" })).toMatchObject({
      content: "| `23505` | unique |",
      continues: "| Code | Name |\n| --- | --- |\n",
    });
    expect(() => excerpt(page, { maxChars: 600, section: "-C" })).toThrow(/no section "-C"/);
  });

  test("a query that asks for more than the entry holds fills the budget", () => {
    expect(ask(page, "default of safe.directory").content).not.toContain("sea");
    expect(ask(page, "safe.directory grey sea").content).toMatch(/sea.*Trusts a folder/s);
  });
});

test("a row is found by its rare cell and its column, among thousands", () => {
  const table = (column, mark) =>
    `| Year | ${column} |\n| --- | --- |\n${Array.from({ length: 3000 }, (_, year) => `| ${year} | ${mark}${year} |\n`).join("")}\n`;
  const page = `${"Many who won the prize in physics won it young.\n\n".repeat(40)}${table("Peace", "A")}${table("Physics", "B")}`;
  expect(best(page, "who won the prize in physics in 1965")).toBe("| 1965 | B1965 |");
  expect(ask(page, "physics 1965").content).toMatch(/\| Year \| Physics \|\n(\|.*\n)+\| 1965 \| B1965 \|/);
});

test("a page's list of its questions is no answer to them", () => {
  const questions = ["Why is the tide late?", "What is a neap?", "Is the tide late in May?", "Who is late?"];
  const page = `${questions.join("\n\n")}\n\n## A\n\n${filler(20)}## B\n\nThe moon makes each tide late.\n\n${filler(2)}`;
  expect(best(page, questions[0])).toBe("## B");
});

describe("places", () => {
  const starts = (markdown, query, maxChars = 3000) =>
    ask(markdown, query, { maxChars, anchorAt: (offset) => `at-${offset}` }).places?.map(({ offset }) =>
      markdown.slice(offset, offset + 9),
    );
  const otters = `Otters eat crabs. ${filler(1)}`;

  test("text that only fills the room is shown, and is no place", () => {
    const page = `# Coast\n\n${filler(2)}## Sea\n\n${filler(20)}## Beasts\n\n${otters}${filler(9)}`;
    expect(ask(page, "otters", { maxChars: 3000 }).content).toMatch(/^# Coast\n\nThe sea.*Otters/s);
    expect(starts(page, "otters")).toEqual(["## Beasts"]);
    expect(starts(page, "otters", 20_000)).toEqual(["## Beasts"]);
  });

  test("a place starts at its match, and not at the filler before it", () => {
    const page = `${filler(3)}${otters}${filler(20)}## Otters\n\nOtters eat crabs, as otters do.`;
    const places = ask(page, "otters", { maxChars: 3000 }).places?.map(({ offset }) => offset);
    expect(places?.toSorted((one, other) => one - other)).toEqual([
      page.indexOf(otters),
      page.indexOf("## Otters"),
    ]);
  });

  test("text matches through its heading, or the words that introduce it", () => {
    expect(starts(`${filler(20)}## Otters\n\n${filler(1)}`, "otters")).toEqual(["## Otters"]);
    const page = `${filler(20)}${filler(1).trim()} What do otters eat?\n\nCrabs, mostly. ${filler(3)}`;
    expect(starts(page, "otters")?.toSorted()).toEqual(["Crabs, mo", "The sea i"]);
  });
});

describe("what the page lacks", () => {
  const page = `${filler(30)}It retries with setTimeout, since 3.11.2, if -s is given.\n\n[More](https://a.example/backoff)`;

  test.each([
    ["retry Backoff", ["Backoff"]],
    ["the timeout of 3.11 or 3.1", ["3.1"]],
    ['"wide and grey" "grey and wide"', ["grey and wide"]],
    ["-s -S sea.wide site:a.example", ["-S", "sea.wide"]],
    ["what is the sea?", undefined],
    ["Explain what happens to the sea when otters use it", ["otters"]],
    ['sea GET "use"', ["GET", "use"]],
    ["what does explain mean", ["explain", "mean"]],
  ])("%s lacks %j", (query, missing) => {
    expect(ask(page, query).missingTerms).toEqual(missing);
  });

  test("no word is lost or made up at the seams of a long page", () => {
    for (let shift = 960; shift < 1080; shift++) {
      const text = `${". ".repeat(600).slice(0, shift)} outport high water ${filler(9)}`;
      expect(ask(text, 'outport port out "high water"').missingTerms).toEqual(["port", "out"]);
    }
  });

  test("a common word alone brings little, and a rare one fills the budget", () => {
    const weak = ask(page, "sea otter habitat", { maxChars: 4000 });
    expect(weak.content.length).toBeLessThanOrEqual(800);
    expect(weak.notes.join()).toMatch(/Nothing of weight.*own words/);
    expect(ask(page, "retries otter", { maxChars: 3000 }).content.length).toBeGreaterThan(2500);
  });
});

describe("advice after a miss", () => {
  const page = `# Fees\n\n${filler(1)}# Wildlife\n\nOtters eat crabs.`;

  test("a section that lacks what the page has points to the whole page", () => {
    expect(ask(page, "otters", { section: "Fees" }).notes.join()).toContain("pass no section");
    expect(ask(page, "walrus", { section: "Fees" }).notes.join()).not.toContain("pass no section");
  });

  test("a page that is shown whole is not worth asking again", () => {
    expect(ask(page, "walrus").notes.at(-1)).toBe('Not on the page: "walrus".');
  });
});

describe("addresses", () => {
  test("they give way to the answer, and stay where there is room", () => {
    const link = (length) => `${filler(9)}Otters eat [crabs](https://a.example/${"x".repeat(length)}) daily.`;
    const crowded = ask(link(900), "otters");
    expect(crowded.content).toContain("Otters eat crabs daily.");
    expect(crowded.notes.join()).toContain("without their addresses");
    expect(ask(link(9), "otters").content).toContain("[crabs](https://a.example/xxxxxxxxx)");
  });

  test("without them, code is untouched and the parts add up", () => {
    const pieces = [
      ["[a b](https://a.example/x_(y))", "a b"],
      ["[![pic](/p.png)](/q)", "![pic]"],
      ["`f[0](x)` ", "`f[0](x)` "],
      ["\n\n```\n[a](b)\n```\n\n", "\n\n```\n[a](b)\n```\n\n"],
      ["Word [1]. ", "Word [1]. "],
    ];
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...pieces), { size: "medium" }),
        fc.integer({ min: 2, max: 80 }),
        (chosen, maxChars) => {
          const markdown = chosen.map(([linked]) => linked).join("");
          let text = "";
          for (let offset: number | undefined = 0; offset !== undefined; ) {
            const part = excerpt(markdown, { maxChars, offset, linkUrls: false });
            text += part.content;
            offset = part.nextOffset;
          }
          expect(text).toBe(chosen.map(([, bare]) => bare).join(""));
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });
});

test("an outline stays small beside the text", () => {
  const page = Array.from(
    { length: 60 },
    (_, at) => `## A heading of some length ${at}\n\n${filler(1)}`,
  ).join("");
  const { outline = [] } = excerpt(page, { maxChars: 2000 });
  expect(outline.length).toBeGreaterThan(3);
  expect(JSON.stringify(outline).length).toBeLessThanOrEqual(400);
});

test("several pages are ranked together, and a title speaks for its page", () => {
  const question = parseQuestion("otter diet");
  const text = `${filler(20)}## Food\n\nThe diet is fish.`;
  const surveys = ["Seal", "Otter"].map((title) =>
    survey(documentOf(text, blocksOf(text), title, 2000), question),
  );
  expect(rankPassages(surveys, question).ranked[0]).toMatchObject({
    survey: { document: { title: "Otter" } },
    coverage: 1,
  });
});

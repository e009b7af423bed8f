import { describe, expect, test } from "vitest";
import { withWords } from "../../fixtures/notes.js";
import { likelyEntries } from "../text/query.js";
import { excerpt } from "./excerpt.js";

const filler = (count) => `${"The sea is wide and grey. ".repeat(9).trim()}\n\n`.repeat(count);
const ask = (markdown, query, more = {}) => withWords(excerpt(markdown, { maxChars: 600, query, ...more }));

describe("likely words", () => {
  const ANSWER = "The value of statement_timeout aborts any statement that runs past it.";
  const OWN = "Slow queries are written to the log.";
  const page = `${filler(14)}## Logging\n\n${OWN}\n\n${filler(3)}## Limits\n\n${ANSWER}\n\n${filler(3)}## Moorings\n\nA buoy, a chain and an anchor.\n\n${filler(3)}`;
  const QUERY = "kill slow queries";

  test("find an answer that has none of the query's words, and are never missed", () => {
    expect(ask(page, QUERY).content).not.toContain(ANSWER);
    const { content, missingTerms } = ask(page, QUERY, {
      likelyWords: ["statement_timeout", "abort", "zebra"],
    });
    expect(content).toContain(ANSWER);
    expect(missingTerms).toEqual(["kill"]);
  });

  test("that are absent change nothing", () => {
    const withAbsent = ask(page, QUERY, { likelyWords: ["abort", "zebra", "yak_count"] });
    expect(withAbsent.content).toBe(ask(page, QUERY, { likelyWords: ["abort"] }).content);
  });

  test("that are wrong leave the query's own best passage in", () => {
    expect(ask(page, QUERY, { likelyWords: ["buoy", "chain", "anchor", "sea", "grey"] }).content).toContain(
      OWN,
    );
  });

  test("are asked for when little is found", () => {
    expect(ask(page, "stop hung jobs").notes.join(" ")).toMatch(/ask again with likely_words/);
    expect(ask(page, "stop hung jobs", { likelyWords: ["zebra"] }).notes.join(" ")).toMatch(
      /other likely_words/,
    );
  });

  test.each([
    [
      ["busy handler", "sleep"],
      ["busy handler", "sleep"],
    ],
    [["busy handler, sleep; 1,000"], ["busy handler", "sleep", "1000"]],
    [['--soft "busy handler" `HEAD~1`'], ["--soft", "busy handler", "HEAD~1"]],
    [["['a', 'b']"], ["a", "b"]],
    [["", " "], []],
  ])("%j are the entries %j", (given, entries) => {
    expect(likelyEntries(given)).toEqual(entries);
  });
});

test.each([
  ["1,000", "1000"],
  ["1,250,000", "1250000"],
  ["e-mail", "email"],
  ["café", "cafe"],
  ["Bjørn", "Bjorn"],
  ["1,250.50", "1250.50"],
  ["10 000", "10000"],
  ["10 MB", "10MB"],
  ["SHA-256", "sha256"],
  ["colour", "color"],
  ["licence", "license"],
  ["٢٠٢٤", "2024"],
  ["مُحَمَّد", "محمد"],
  ["שָׁלוֹם", "שלום"],
  ["Москве", "Москва"],
  ["web site", "website"],
  ["data bases", "database"],
  ["log in", "login"],
  ["web server", "webserver"],
  ["Wi-Fi", "wifi"],
  ["Windows 10", "Windows10"],
  ["веб-сайт", "вебсайт"],
  ["U.S.", "US"],
  ["U. K.", "UK"],
  ["Ph.D.", "PhD"],
  ["p.m.", "pm"],
  ["U.A.E.", "UAE"],
  ["I/O", "IO"],
  ["Node.js", "nodejs"],
  ["H.264", "H264"],
  ["O’Brien", "OBrien"],
  ["Hawaiʻi", "Hawaii"],
  ["Mueller", "Müller"],
  ["Koeln", "Köln"],
  ["Aarhus", "Århus"],
  ["Bjoern", "Bjørn"],
  ["paediatric", "pediatric"],
  ["oestrogen", "estrogen"],
  ["tyres", "tires"],
  ["programme", "program"],
  ["judgement", "judgment"],
  ["3,5", "3.5"],
  ["1.250,50", "1,250.50"],
  ["1.250,50", "1250.50"],
  ["1.000", "1000"],
  ["3.5mm", "3,5 mm"],
  ["24-hour", "24 hour"],
  ["x86-64", "x86_64"],
  ["555-010-4477", "5550104477"],
  ["2024-03-05", "2024/03/05"],
])("%s and %s are one word", (one, other) => {
  for (const [query, written] of [
    [one, other],
    [other, one],
  ]) {
    const { content, missingTerms } = ask(`${filler(20)}It was ${written} then.\n\n${filler(3)}`, query);
    expect([content.includes(written), missingTerms]).toEqual([true, undefined]);
  }
});

test.each([
  ['"1000 boats"', "1,000 boats"],
  ['"email address"', "e-mail address"],
  ['"e-mail address"', "email address"],
  ['"well-known port"', "well known port"],
  ["1000", "1.000"],
  ["100000", "1,00,000"],
  ["ISO-8601", "ISO‑8601"],
  ["2019-2020", "2019–2020"],
  ["3.11", "python3.11"],
  ["443", "80,443"],
  ["email", "10 e-mails"],
  ["3.5", "3.5mm"],
  ["20000", "10-20,000"],
  ['"1.000 boats"', "1000 boats"],
  ['"web site owner"', "website owner"],
  ['"US law"', "U.S. law"],
  ['"U.S. law"', "US law"],
  ['"Herr Mueller"', "Herr Müller"],
  ['"Herr Müller"', "Herr Mueller"],
  ['"colour scheme"', "color scheme"],
])("%s finds %s", (query, written) => {
  const { content, missingTerms } = ask(`${filler(20)}It was ${written} then.\n\n${filler(3)}`, query);
  expect([content.includes(written), missingTerms]).toEqual([true, undefined]);
});

test.each([
  ["timeout", "time"],
  ["3.1", "13.1"],
  ["5GB", "3.5 GB"],
  ["1000", "10,000"],
  ["1000", "1,000,000"],
  ["35", "3.5"],
  ["3.5", "35"],
  ["3.5", "1,3,5"],
  ["3.5", "[3,5]"],
  ["3.5", "\\[3,5\\]"],
  ["1.5m", "1.5mm"],
  ["1.5m", "1.5 miles"],
  ["2.4G", "2.4 GB"],
  ["0.001", "0001"],
  ["3.1", "3.10"],
  ["1-2", "12"],
  ["poet", "pot"],
  ["pet", "poet"],
  ["init", "in it"],
  ["systemd", "system deal"],
  ["U.S", "use"],
  ["apart", "a part"],
  ["well", "we'll"],
  ["website", "web. Site"],
  ["set_timeout", "setTimeout"],
])("%s is missing where only %s is written", (query, written) => {
  expect(ask(`It was ${written} then.`, query).missingTerms).toEqual([query]);
});

describe("a range of versions", () => {
  const release = (name) =>
    `## 2022-01-01 (${name})\n\n- Release ${name} moves the ${name === "3.38.1" ? "buoy" : "quay"}.\n\n`;
  const names = ["3.40.0", "3.39.1", "3.39.0", "3.38.1", "3.38.0", "3.37.0", "3.36.0", "3.3.7"];
  const page = `# History\n\n${filler(8)}${names.map(release).join("")}${filler(8)}`;
  const shown = (content) => [...content.matchAll(/Release (\S+) moves/g)].map(([, name]) => name);

  test.each([
    "what changed between 3.37 and 3.39",
    "changes from v3.37 to v3.39",
    "3.39 – 3.37",
    "what's new between version 3.37.x and version 3.39.x",
  ])("%j gives every release in it, in order, and no other", (query) => {
    const { content, missingTerms } = ask(page, query);
    expect([shown(content), missingTerms]).toEqual([names.slice(1, 6), undefined]);
  });

  test("names those that did not fit, and where they start", () => {
    const { content, notes } = ask(page, "between 3.37 and 3.39", { maxChars: 150 });
    expect(shown(content)).toEqual(["3.39.1", "3.39.0"]);
    expect(notes.join(" ")).toContain(
      `not whole: 3.38.1, 3.38.0, 3.37.0. Read on from offset ${page.indexOf(release("3.38.1"))}`,
    );
  });

  const lines = (heading, versions) =>
    `${filler(8)}${versions.map((name) => `${heading(name)}\n\n  Release ${name} moves the quay.\n\n`).join("")}${heading("0")}\n\n${filler(8)}`;
  const FIVE = ["2.10", "2.9", "2.8", "2.7", "2.6"];

  test.each([
    [(name) => `* Noteworthy changes in release ${name} (2022-04-15) [stable]`, FIVE, "2.7 vs 2.9"],
    [(name) => `Version ${name}`, FIVE.toReversed(), "from 2.7 to 2.9"],
    [(name) => `Release ${name} (11 Apr 2022)  \n\\~\\~\\~`, FIVE, "from 2.7 to 2.9"],
    [(name) => `boat (1:${name}-0.1) unstable; urgency=low`, FIVE, "between 2.7 and 2.9"],
    [(name) => `CHANGES WITH ${name}:`, ["252", "251", "250", "249", "248"], "changes between 249 and 251"],
    [(name) => `## ${name}`, ["4.0.0", "3.1.0", "3.0.0", "2.0.0", "1.9.0"], "upgrading from 2 to 3"],
    [(name) => `## ${name}`, ["1.1.1d", "1.1.1c", "1.1.1b", "1.1.1a", "1.1.1"], "1.1.1a to 1.1.1c"],
  ])("is found in form %# of a changelog", (heading, versions, query) => {
    expect(shown(ask(lines(heading, versions), query).content)).toEqual(versions.slice(1, 4));
  });

  test("tells a trial from its release", () => {
    const trials = lines((name) => `## ${name}`, ["2.1.0", "2.1.0-rc.1", "2.1.0 beta 2", "2.0.0"]);
    expect(ask(trials, "since 2.1").notes.join(" ")).toContain("range: 2.1.0, 2.1.0-rc.1, 2.1.0 beta 2.");
  });

  test("says when it reaches past the page's releases", () => {
    expect(ask(page, "3.39 to 3.45").notes.join(" ")).toContain("only from 3.3.7 to 3.40.0");
    expect(ask(page, "3.39 to 3.40").notes.join(" ")).not.toContain("only from");
  });

  test("says when none of its releases is found", () => {
    expect(ask(page, "releases 3.45 to 3.47").notes.join(" ")).toContain("No release in that range");
  });

  test("reports a subject that the page lacks", () => {
    expect(ask(page, "zebra changes between 3.37 and 3.39").missingTerms).toEqual(["zebra"]);
  });

  test("with a subject is asked of those releases alone", () => {
    expect(shown(ask(page, "quay since 3.39").content)).toEqual(["3.40.0", "3.39.1", "3.39.0"]);
  });
});

describe("a passage keeps", () => {
  const LONG =
    "It is done at the harbour office, by the clerk who is on duty that day, and it takes the better part of a morning to do it well.";
  const COMMAND = `To moor the boat, run the command below. ${LONG}\n\n\`\`\`\nboat moor --hard\n\`\`\``;

  test.each([
    ["what a command destroys", COMMAND, `All changes since then are discarded. ${LONG}`],
    ["its warning", `You may moor the boat here. ${LONG}`, `> **Warning:** The quay may give way. ${LONG}`],
    ["its condition", `You may moor the boat here. ${LONG}`, `However, this holds only in summer. ${LONG}`],
    [
      "the deprecation of its entry",
      `### \`tie()\`\n\nIt will moor the boat. ${LONG}\n\n${filler(3).trim()}`,
      `Deprecated since 2.1. ${LONG}`,
    ],
  ])("%s", (_, passage, companion) => {
    const rivals = `## Elsewhere\n\n${`Some moor there. ${LONG}\n\n`.repeat(8)}`;
    const { content } = ask(
      `${filler(14)}## Here\n\n${passage}\n\n${companion}\n\n${rivals}`,
      "moor the boat",
    );
    expect(content).toContain("moor the boat");
    expect(content).toContain(companion);
  });

  const PURGE = `To purge the cache, run \`boat purge --hard\`, the cache purge. ${LONG}`;
  const purging = (before, after) => {
    const rivals = `## Elsewhere\n\nSome purge the cache there. ${LONG}\n\n`.repeat(10);
    const page = `${filler(14)}## Here\n\n${before}${PURGE}\n\n${after}\n\n${rivals}`;
    const { content } = ask(page, "purge the cache", { maxChars: 1200 });
    expect(content).toContain(PURGE);
    return content;
  };

  test.each([
    "⚠️ The quay may give way.",
    "WARNING - The quay may give way.",
    "Be careful with the quay.",
    "This deletes the volumes.",
    "You will lose unsaved work.",
    "There is no undo.",
    "**Note:** This feature is available only in summer.",
    "Requires version 4 or later.",
    "This is not supported on Windows.",
    `**Warning:** ${LONG} ${LONG} ${LONG} Keep off the quay.`,
  ])("what follows it: %s", (companion) => {
    expect(purging("", `${companion} ${LONG}`)).toContain(companion);
  });

  test("no ordinary neighbour", () => {
    expect(purging("", `The quay is long. ${LONG}`)).not.toContain("The quay");
  });

  test.each([
    [`**Warning:** ${LONG} ${LONG} ${LONG}`, ""],
    [`**Deprecated:** Use the ferry. ${LONG}`, filler(4)],
  ])("what comes before it: %s", (companion, between) => {
    expect(purging(`${companion}\n\n${between}`, "")).toContain(companion);
  });

  test("the opening of its entry", () => {
    const page = `${filler(14)}### \`tie()\`\n\nMakes fast. ${LONG} ${LONG}\n\n${filler(3)}It may moor the boat. ${LONG}\n\n${filler(3)}`;
    expect(ask(page, "moor the boat").content).toMatch(/Makes fast.*\[…\].*moor the boat/s);
  });
});

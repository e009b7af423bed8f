// Random sessions through the model of searching, against a host that answers late, out of order, or not at all.
import fc from "fast-check";
import { expect, test } from "vitest";
import { failuresOf } from "./listing.js";
import { labelOf } from "./question.js";
import { createSearcher } from "./searcher.js";
import { allOf, earlierOf, formOf, foundBy, resultsOf, selectionOf } from "./searches.js";

const DEFAULTS = ["arxiv", "github"];
const MAX_RESULTS = 3;

/** Each hit's title is what was asked, so a list tells what it answers. */
const stampOf = ({ query, time_range = "any" }) => `${query}/${time_range}`;

const keyOf = (question) => `${stampOf(question)}/${question.sources}`;

function serve(args, fate) {
  const { sources = DEFAULTS, page = 1 } = args;
  const down = { fine: [], empty: [], partly: ["github"], down: sources }[fate];
  const hit = (source, at) => ({
    source,
    title: stampOf(args),
    url: `https://${source}.example/${stampOf(args)}/${page}/${at}`,
    extra: {},
  });
  const up = sources.filter((source) => !down.includes(source));
  const hits = fate === "empty" ? [] : up.flatMap((source) => [hit(source, 0), hit(source, 1)]);
  const errors = sources.flatMap((source) =>
    up.includes(source) ? [] : { source, url: "", extra: { error: true } },
  );
  const results = [...hits.slice(0, MAX_RESULTS), ...errors];
  return { structuredContent: { query: args.query, results }, isError: up.length === 0 };
}

const edits = fc.oneof(
  fc.record({ query: fc.constantFrom("tides", "tides ", "moon", "sun", "") }),
  fc.record({ time_range: fc.constantFrom(undefined, "day", "year") }),
  fc.record({ sources: fc.constantFrom(undefined, [], ["arxiv"], ["github", "wikipedia"]) }),
);
const moves = fc.record({
  act: fc.constantFrom(
    ..."edit edit ask ask reply reply reply more retry back forward toggle toggle".split(" "),
  ),
  edit: edits,
  fate: fc.constantFrom("fine", "fine", "partly", "partly", "empty", "down", "refused"),
  which: fc.nat(),
});

/** `typed`, `asked` and `ticked` are the person's own record of what they have done. */
function startSession() {
  const pending = [];
  const callTool = (_name, args) => new Promise((resolve, reject) => pending.push({ args, resolve, reject }));
  const searcher = createSearcher({ callTool }, {}, () => undefined);
  const args = { query: "tides", max_results: MAX_RESULTS };
  searcher.begin(args);
  pending.push({ args, resolve: searcher.receive, reject: () => searcher.stop({ name: "cancelled" }) });
  const session = { searcher, typed: {}, asked: {}, ticked: new Set() };
  const shown = () => searcher.state().shown;
  const ignore = () => undefined;

  const acts = {
    edit({ edit }) {
      const [[name, value]] = Object.entries(edit);
      searcher.edit(edit);
      if (JSON.stringify(value) === JSON.stringify(shown().question[name])) delete session.typed[name];
      else session.typed[name] = value;
    },
    ask() {
      const { query, time_range, sources } = formOf(searcher.state());
      const before = pending.length;
      void searcher.ask();
      const sent = pending.slice(before).map(({ args }) => [args.query, args.time_range, args.sources]);
      expect(sent).toEqual(query && sources?.length !== 0 ? [[query.trim(), time_range, sources]] : []);
      if (sent.length > 0)
        Object.assign(session, { typed: {}, asked: { query: query.trim(), time_range, sources } });
    },
    reply({ which, fate }) {
      const [call] = pending.splice(which % pending.length, 1);
      if (fate === "refused") call?.reject(new Error("No."));
      else call?.resolve(serve(call.args, fate));
    },
    more: () => foundBy(shown())?.more().catch(ignore),
    retry() {
      const found = foundBy(shown());
      for (const { source } of found ? failuresOf(found.listing) : []) found.retry(source).catch(ignore);
    },
    back: () => searcher.step("back"),
    forward: () => searcher.step("forward"),
    toggle({ which }) {
      const cards = [...resultsOf(shown()), ...earlierOf(searcher.state())];
      const card = cards[which % cards.length];
      if (!card) return;
      if (session.ticked.delete(card.url)) return searcher.select([], [card]);
      session.ticked.add(card.url);
      searcher.select([card], []);
    },
  };
  return { session, acts };
}

test("after any edits, searches, failures, retries and steps back, each list matches its labels and nothing is lost", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(moves, { maxLength: 50, size: "max" }), async (all) => {
      const { session, acts } = startSession();
      const listedQuestions = new Set();
      const timesMore = new Map();
      for (const move of all) {
        const { id } = session.searcher.state().shown;
        if (move.act === "more") timesMore.set(id, (timesMore.get(id) ?? 0) + 1);
        // What was asked belongs to its search from then on, and stays with it when the person steps away.
        if (["back", "forward"].includes(move.act)) session.asked = {};
        void acts[move.act](move);
        await new Promise(setImmediate);
        const state = session.searcher.state();

        for (const search of allOf(state)) {
          const results = resultsOf(search);
          for (const { title, source } of results) {
            expect(title).toBe(stampOf(search.question));
            expect(search.question.sources ?? DEFAULTS).toContain(source);
          }
          expect(results.length).toBeLessThanOrEqual(MAX_RESULTS * (1 + (timesMore.get(search.id) ?? 0)));
          if (results.length > 0) listedQuestions.add(keyOf(search.question));
        }
        const reachable = allOf(state).filter((search) => resultsOf(search).length > 0);
        expect(new Set(reachable.map(({ question }) => keyOf(question)))).toEqual(listedQuestions);

        const [shown, previous] = [state.shown.question, state.before.at(-1)?.question];
        if (previous && keyOf(previous) !== keyOf(shown))
          expect(labelOf(previous, shown)).not.toEqual(labelOf(shown, previous));

        const form = formOf(state);
        for (const [name, value] of Object.entries({ ...session.asked, ...session.typed }))
          expect(form[name]).toEqual(value);

        expect(new Set(selectionOf(state).map(({ url }) => url))).toEqual(session.ticked);
        const cards = [...resultsOf(state.shown), ...earlierOf(state)].map(({ url }) => url);
        expect(cards).toEqual(expect.arrayContaining([...session.ticked]));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

import { createFrame } from "./frame.js";
import { createHost } from "./host/host.js";
import { el } from "./parts/dom.js";
import { ignoreStrayClicks, keepTabStopsInView } from "./parts/input-guards.js";
import { onLinkOpened } from "./parts/links.js";
import { messageOf } from "./parts/words.js";
import { audiencesInPage } from "./pick/audience.js";
import { createPickView } from "./pick/pick-view.js";
import { createSearchBar } from "./pick/search-bar.js";
import { createSearcher } from "./pick/searcher.js";
import { createReadView } from "./read/read-view.js";
import { isAt, type PagePick } from "./read/reading.js";
import { createShelf } from "./read/shelf.js";
import { describeStanding, reportOn } from "./share/report.js";
import { createShareBar } from "./share/share-bar.js";
import { createSharing } from "./share/sharing.js";

let view: "pick" | "read" = "pick";
/** Where the keyboard was in the list, for the way back. */
let lastFocused: Element | null = null;

const host = createHost();
const searcher = createSearcher(host, audiencesInPage(), update);
const searchBar = createSearchBar(searcher);
const frame = createFrame(host, searchBar, { showPages, showFailures: () => pickView.showFailures() });
const shelf = createShelf(host, () => {
  update();
  void sharing.refresh();
});
const sharing = createSharing(host, shelf.byRecency, update);

const pickView = createPickView(searcher, {
  changed: update,
  warn: frame.warn,
  delve,
  isRead: ({ url }) => shelf.readings().some((reading) => reading.text && isAt(reading, url)),
});
const shareBar = createShareBar(sharing.ask);
const readView = createReadView(shelf, {
  back: showResults,
  moved: sharing.refresh,
  standingOf: (reading) => describeStanding(sharing.ledger, reading),
});
readView.element.append(shareBar.element);

function update(): void {
  const picking = view === "pick";
  document.body.dataset.view = view;
  for (const part of [pickView.element, searchBar.fields, searchBar.audience, searchBar.trail])
    part.hidden = !picking;
  readView.element.hidden = picking;
  if (picking) {
    searchBar.update();
    pickView.update();
  } else {
    shareBar.update(reportOn(sharing.ledger, shelf.readings()));
    readView.update();
  }
  const { text, failed } = picking ? pickView.summary() : { text: readView.summary(), failed: 0 };
  frame.update({
    query: searcher.state().shown.question.query,
    summary: text,
    failed,
    pages: picking ? shelf.readings().length : 0,
  });
}

function showPages(): void {
  lastFocused = document.activeElement;
  view = "read";
  update();
  readView.focus();
}

function showResults(): void {
  view = "pick";
  update();
  const control = lastFocused?.checkVisibility() ? lastFocused : pickView.element.querySelector(".scroller");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

function delve(picks: PagePick[]): void {
  lastFocused = document.activeElement;
  view = "read";
  void sharing.sharePicks(shelf.delve(picks));
  readView.focus();
}

ignoreStrayClicks();
keepTabStopsInView();
onLinkOpened(async (url, link) => {
  if (link.closest("article .prose") && readView.follow(url)) return;
  if ((await host.openLink(url)) === "refused") frame.warn(`The chat app did not open ${url}`);
});
document.body.append(frame.header, el("main", {}, frame.warning, pickView.element, readView.element));
update();

host
  .connect({
    toolInput: searcher.begin,
    toolResult: searcher.receive,
    toolCancelled: (reason) => searcher.stop({ name: "cancelled", reason }),
    context(change): void {
      frame.adapt(change);
      update();
    },
  })
  .catch((error) =>
    searcher.stop({ name: "failed", reason: `The chat app did not connect: ${messageOf(error)}` }),
  );

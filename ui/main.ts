import type { Result } from "../src/contract/generated/types.js";
import { createFrame } from "./frame.js";
import { createHost } from "./host/host.js";
import { el } from "./parts/dom.js";
import { onLinkOpened } from "./parts/links.js";
import { messageOf } from "./parts/words.js";
import { createPickView } from "./pick/pick-view.js";
import { createSearch } from "./pick/search.js";
import { createReadView } from "./read/read-view.js";
import { createShelf } from "./read/shelf.js";
import { describeStanding, reportOn } from "./share/report.js";
import { createShareBar } from "./share/share-bar.js";
import { createSharing } from "./share/sharing.js";

let view: "pick" | "read" = "pick";
/** Where the keyboard was in the list, for the way back. */
let lastFocused: Element | null = null;

const host = createHost();
const frame = createFrame(host, showPages);
const search = createSearch(host, update, frame.warn);
const shelf = createShelf(host, update);
const sharing = createSharing(host, shelf.readings, update);

const pickView = createPickView(search, update, delve);
const shareBar = createShareBar(sharing.ask);
const readView = createReadView(shelf, {
  back: showResults,
  retry: ({ pick }) => delve([pick]),
  async readFrom(reading, offset) {
    await shelf.readFrom(reading, offset);
    if (!reading.further) void sharing.shareQuietly();
  },
  standingOf: (reading) => describeStanding(sharing.ledger, reading),
});
readView.element.append(shareBar.element);

function update(): void {
  const picking = view === "pick";
  pickView.element.hidden = !picking;
  readView.element.hidden = picking;
  pickView.update();
  readView.update();
  shareBar.update(reportOn(sharing.ledger, shelf.readings()));
  frame.update({
    query: search.query(),
    summary: (picking ? pickView : readView).summary(),
    pages: picking ? shelf.readings().length : 0,
  });
}

function showPages(): void {
  if (view === "pick") lastFocused = document.activeElement;
  view = "read";
  update();
  readView.open();
}

function showResults(): void {
  view = "pick";
  update();
  if (lastFocused instanceof HTMLElement) lastFocused.focus({ preventScroll: true });
}

async function delve(picks: Result[]): Promise<void> {
  const read = shelf.delve(picks);
  showPages();
  if ((await read).some(({ parts }) => parts.length > 0)) await sharing.sharePicks();
}

onLinkOpened(async (url) => {
  if ((await host.openLink(url)) === "refused") frame.warn(`The host did not open ${url}`);
});
document.body.append(frame.header, el("main", {}, frame.warning, pickView.element, readView.element));
update();

host
  .connect({
    toolInput: search.begin,
    toolResult: search.receive,
    toolCancelled: (reason) => search.stop({ name: "cancelled", reason }),
    context: frame.adapt,
  })
  .catch((error) => search.stop({ name: "failed", reason: `The host did not connect: ${messageOf(error)}` }));

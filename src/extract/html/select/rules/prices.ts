import { hintSet } from "../hints.js";
import { type Block, blockText } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, countKept, createNameTest, SITE_PARTS } from "./choice.js";

const MAX_PRICE_SIZE = 60;
const MAX_LABEL_SIZE = 20;
/** A gallery, a rating and a list of variants may stand between a product's name and its price. */
const MAX_BLOCKS_AFTER = 30;
const MAX_BLOCKS_BEFORE = 3;
/** The old price, the new one and the price for each unit. */
const MAX_PRICE_BLOCKS = 3;

const PRICE = hintSet("price");
/** Currencies that are written in letters. `Measures` counts those that have a sign. */
const UNITS =
  "USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|HUF|BRL|Euro|zł|Kč|kr|Ft|lei|TL|Rs|Rp|руб|грн";
const AMOUNT = new RegExp(
  `\\d[\\s.,–-]{0,3}(?:(?:${UNITS})(?!\\p{L})|[円元원])|(?<!\\p{L})(?:${UNITS})\\.?\\s?\\d`,
  "u",
);

const isFigure = ({ digits, size }: Block): boolean => digits > 0 && size <= MAX_PRICE_SIZE;

/** An amount with a word or two at most, and not a sentence or a link that mentions one. */
const isBare = ({ size, digits, links }: Block): boolean => size - digits <= MAX_LABEL_SIZE && links === 0;

/** Keeps the price of what the page offers, and of each kept card. Reference texts mostly leave prices out. */
export function keepPrices(page: Outline, { kept }: Choice): void {
  const { blocks, items, headline, declared } = page;
  const isNamed = createNameTest(page, kept);
  const keptIn = countKept(kept);
  const isPrice = (block: Block): boolean =>
    isFigure(block) &&
    (block.currencies > 0 || isNamed(block, PRICE) || AMOUNT.test(blockText(block))) &&
    !isNamed(block, SITE_PARTS);
  const ownItem = headline && items[headline.box.index];

  const pricesByCard = new Map<unknown, Set<number>>();
  for (const block of blocks.filter(isFigure)) {
    const item = items[block.box.index];
    if (!item || item === ownItem || keptIn.range(item.box.first, item.box.end) === 0 || !isPrice(block))
      continue;
    const prices = pricesByCard.get(item) ?? new Set();
    if (!prices.has(block.hash) && prices.size < MAX_PRICE_BLOCKS) kept[block.index] = true;
    pricesByCard.set(item, prices.add(block.hash));
  }

  if (!headline || !kept[headline.index]) return;
  const after = blocks.slice(headline.index + 1, headline.index + 1 + MAX_BLOCKS_AFTER);
  const before = blocks.slice(Math.max(headline.index - MAX_BLOCKS_BEFORE, 0), headline.index);
  const isOwn = (block: Block): boolean => !isInOtherCard(block) && isPrice(block);
  const isInOtherCard = ({ box }: Block): boolean => {
    const item = items[box.index];
    return item !== undefined && item !== ownItem && item.box.linkSize > 0 && item.box.element.pictures > 0;
  };
  const near = [...after, ...before].filter(isOwn);
  const price =
    near.find((block) => isNamed(block, PRICE)) ??
    (declared.isArticle ? undefined : near.find((block) => declared.isProduct || isBare(block)));
  if (!price) return;
  const said = new Set<number>();
  for (const block of blocks.slice(price.index, price.index + MAX_PRICE_BLOCKS)) {
    if (isOwn(block) && !said.has(block.hash)) kept[block.index] = true;
    said.add(block.hash);
  }
}

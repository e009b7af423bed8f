import { closest, type Element, isElement, type Node, textOf } from "../../dom/tree.js";
import { hasHint, hintSet } from "../hints.js";
import { type Block, type Box, blockText, groupOf, nodesOf } from "../layout.js";
import type { Outline } from "../outline.js";
import { RangeSum } from "../ranges.js";
import { type Choice, countKept } from "./choice.js";

const MAX_NAME_SIZE = 40;
const MAX_LINE_SIZE = 130;
/** How many blocks a post's name and date may lie from its text. A profile beside it has a dozen. */
const REACH = 30;
const MIN_UNDECLARED_POSTS = 2;

const NAMES = hintSet("member", "byline", "meta");
const POSTS = hintSet("post", "comments");
const PROFILE_ADDRESS =
  /\/(?:members?|users?|u|profiles?|people|author|usuarios?|benutzer|membres?)[/.-]|\/[~@]\w|^user\?|memberlist|action=profile|showuser|space-uid/i;
const NAME_CLASS =
  /author|creator|user[-_]?(?:name|link)|poster(?![a-z])|nick|(?:member|display)[-_]?name|\bhnuser|comment_user/i;
const DATE =
  /\d[./-]\d\d?[./-]\d\d|\d:\d\d|\bago\b|\b(?:today|yesterday|heute|gestern|hier|ayer|wczoraj)\b|\b(?:vor|il y a|hace|há) \d|\btemu\b|назад|[天时時分]前/i;
/** With the name of a month, before the day or after it. */
const WORDED_DATE = /(?:\p{L}{3}\.? \d\d?(?:st|nd|rd|th)?,|\b\d\d?\.? \p{L}{3,9}\.?,?) (?:19|20)\d\d/u;
const YEAR = /(?:19|20)\d\d/;
/** A year with no day is that in which its bearer joined. */
const YEAR_DIGITS = 4;
/** What a site writes beside a name. */
const BADGE = /^\s*(?:author|op|original poster|admin\w*|moderator|staff|members?)\s*$/i;
/** The dates of an account or of an edit, and the names of those who only reacted or were quoted. */
const OF_SOMETHING_ELSE =
  /join|regist|rejestr|\bsince\b|edit(?:ed(?!\))|é|ado)|modified|last (?:post|reply|seen|active|online|visit)|dabei seit|bearbeitet|inscri|dołącz|регистр|注册|\b(?:wrote|said|schrieb|a écrit):|reactions?:|likes? this|thanked/i;

const EDIT = /\(?(?:this post was )?(?:last )?(?:edited|modified|bearbeitet)/i;

/** Keeps the author and the date of each kept post. The model drops most, and a reply then reads as the asker's. */
export function keepPosters(page: Outline, { kept }: Choice): void {
  const { blocks, declared, headline } = page;
  if (!declared.isDiscussion && (declared.isArticle || declared.isProduct || declared.isListing)) return;
  keepHeadLines(page, kept);
  const keptIn = countKept(kept);
  const isKeptPost = ({ naming, first, end }: Box): boolean =>
    hasHint(naming, POSTS) && keptIn.range(first, end) > 0;
  if (!declared.isDiscussion && !page.boxes.some(isKeptPost)) return;
  const ranks = blocks.map((block) => rankAsName(block, page));
  const namesIn = new RangeSum(ranks.map(Math.ceil));

  // A post is the smallest box around some text that names someone.
  const posts = new Map<Box, Block>();
  for (const block of blocks) {
    if (
      !kept[block.index] ||
      ranks[block.index] ||
      (block.level && block.size <= MAX_NAME_SIZE) ||
      block === headline ||
      isDate(block, page)
    )
      continue;
    let post: Box | undefined = block.box;
    while (post && namesIn.range(post.first, post.end) === 0) post = post.parent;
    if (post?.parent && !posts.has(post)) posts.set(post, block);
  }

  const credits = [...posts].flatMap(([post, text]) => {
    const near = blocksNear(post, text, page);
    const name = near.reduce((best, block) =>
      (ranks[block.index] ?? 0) > (ranks[best.index] ?? 0) ? block : best,
    );
    const date = dateOf(post, name, text, page, namesIn);
    const isPost = declared.isDiscussion || (date && isNamedAsPost(post));
    return ranks[name.index] && isPost ? [{ post, lines: [name, date ?? name] }] : [];
  });
  if (!declared.isDiscussion && credits.length < MIN_UNDECLARED_POSTS) return;
  for (const { lines } of credits) for (const { index } of lines) kept[index] = true;

  // A guest's name has no link or mark, but stands where the members' names do.
  const linesByPath = new Map(credits.map(({ post, lines }) => [post.path, lines]));
  for (const { path, first, end } of page.boxes) {
    const lines = linesByPath.get(path);
    if (!lines || namesIn.range(first, end) > 0 || keptIn.range(first, end) === 0) continue;
    const own = blocks.slice(first, Math.min(end, first + REACH));
    for (const line of lines) {
      const alike = own.find(({ box }) => box.path === line.box.path);
      if (alike && alike.size <= MAX_LINE_SIZE && !BADGE.test(blockText(alike))) kept[alike.index] = true;
    }
  }
}

/** Whatever a page calls its parts, a thread is known by like lines of a linked user and a date, each above a text. */
function keepHeadLines(page: Outline, kept: boolean[]): void {
  const lines = page.blocks.filter(
    ({ href, size, prose, level }) =>
      href && size <= MAX_LINE_SIZE && !prose && !level && PROFILE_ADDRESS.test(href),
  );
  const heads = lines.filter((line, at) => {
    const end = Math.min(groupOf(line).end, lines[at + 1]?.index ?? Infinity, line.index + REACH);
    return kept.slice(line.index + 1, end).includes(true);
  });
  const dated = new Set(heads.filter((line) => isDate(line, page)));
  const counts = new Map<number, number>();
  for (const { box, startsInLink } of dated)
    if (startsInLink) counts.set(box.path, (counts.get(box.path) ?? 0) + 1);
  const isOfThread = ({ box }: Block): boolean => (counts.get(box.path) ?? 0) >= MIN_UNDECLARED_POSTS;
  if (!heads.some(isOfThread)) return;
  // The opening post's line has a shape of its own.
  for (const line of heads) if (isOfThread(line) || dated.has(line)) kept[line.index] = true;
}

/** Those before the text, in page order, and then those at the post's end, where some sites sign it. */
function blocksNear({ first, end }: Box, text: Block, { blocks }: Outline): Block[] {
  return [
    ...blocks.slice(Math.max(first, text.index - REACH), text.index + 1),
    ...blocks.slice(Math.max(text.index + 1, end - REACH), end),
  ];
}

function isNamedAsPost(post: Box): boolean {
  return [post, post.parent, post.parent?.parent].some((box) => hasHint(box?.naming, POSTS));
}

/** The date may stand in a bar above the box that holds the name and the text. */
function dateOf(post: Box, name: Block, text: Block, page: Outline, namesIn: RangeSum): Block | undefined {
  const { blocks } = page;
  const names = namesIn.range(post.first, post.end);
  let outermost = post;
  for (
    let box: Box | undefined = post;
    box && namesIn.range(box.first, box.end) === names;
    box = box.parent
  ) {
    const dates = blocksNear(box, text, page).filter((block) => isDate(block, page));
    // Of several, the one on the name's side of the text, with a time of day, and nearest to the name.
    const cost = ({ index, times }: Block): number =>
      2 * Number(index < text.index !== name.index < text.index) +
      Number(times === 0) +
      Math.abs(index - name.index) / blocks.length;
    if (dates.length > 0) return dates.reduce((best, date) => (cost(date) < cost(best) ? date : best));
    outermost = box;
  }
  // Or the bar is a box of its own, just before.
  const bar = blocks[outermost.first - 1]?.box;
  const whole = bar && boxBeside(bar, outermost);
  if (!whole || whole.prose > 0 || whole.path === outermost.path || namesIn.range(whole.first, whole.end) > 0)
    return undefined;
  return whole.size <= MAX_LINE_SIZE
    ? blocks.slice(whole.first, whole.end).find((block) => isDate(block, page))
    : undefined;
}

/** The box or its ancestor that shares the other's parent. */
function boxBeside(box: Box, other: Box): Box | undefined {
  let at: Box | undefined = box;
  while (at && at.parent !== other.parent) at = at.parent;
  return at;
}

function isDate(block: Block, page: Outline): boolean {
  if (
    block.size > MAX_LINE_SIZE ||
    block === page.headline ||
    (block.digits === 0 && block.times === 0 && block.size > MAX_NAME_SIZE)
  )
    return false;
  const line = blockText(block);
  // A line may give the post's own date, and then that of an edit.
  const [own = ""] = line.split(EDIT, 1);
  const isWritten = DATE.test(own) || WORDED_DATE.test(own);
  if (isWritten && own.length <= MAX_NAME_SIZE) return !isOfSomethingElse(block, page, own);
  const isShort = block.size <= MAX_NAME_SIZE;
  const isBare = YEAR.test(line) && block.digits > YEAR_DIGITS && block.size <= block.digits * 4;
  const isDated =
    block.times > 0 ||
    (isShort && (isWritten || isBare)) ||
    (isWritten && block.stops === 0 && block.links > 0 && !block.level);
  return isDated && !isOfSomethingElse(block, page);
}

function isOfSomethingElse(block: Block, { blocks }: Outline, text = blockText(block)): boolean {
  const { box, index } = block;
  if (
    closest(
      box.element,
      4,
      ({ tag, className }) =>
        tag === "blockquote" || /quote|react(?:ion|_)|signature\b(?<!post-signature)/i.test(className),
    )
  )
    return true;
  const label =
    box.element.tag === "dd" && blocks[index - 1]?.box.element.tag === "dt" ? blocks[index - 1] : undefined;
  return OF_SOMETHING_ELSE.test(`${label?.links === 0 ? blockText(label) : ""} ${text}`);
}

/** How surely a block gives a poster's name, from 0 to 3. */
function rankAsName(block: Block, page: Outline): number {
  const { size, links, digits, inner, box, index } = block;
  // An avatar drawn as an initial is no name.
  if (size < 2 || size > MAX_LINE_SIZE || block === page.headline) return 0;
  const isShort = size <= MAX_NAME_SIZE && digits <= size / 2;
  let rank = 0;
  if ((block.prose === 0 || block.times > 0) && nodesOf(block).some(holdsMark)) rank = 2;
  else if (isShort && closest(box.element, 1, isNameMark) && box.parent?.first === index) rank = 2;
  else if (isShort && box.element.tag === "dt" && opensProfile(box, page)) rank = 1;
  else if (isShort && links > 0 && block.times === 0 && (hasHint(inner, NAMES) || hasHint(box.naming, NAMES)))
    rank = 1;
  else if (isShort && block.stops === 0 && opensDateline(block, page)) rank = 0.5;
  if (rank === 0 || isOfSomethingElse(block, page) || BADGE.test(blockText(block))) return 0;
  const isDeclared =
    closest(box.element, 3, ({ attributes }) => attributes.itemprop === "author") !== undefined;
  return rank + Number(isDeclared);
}

const holdsMark = (node: Node): boolean =>
  isElement(node) &&
  ((isNameMark(node) && /^\s*[^@\s]\S/.test(textOf(node))) || node.children.some(holdsMark));

function isNameMark({ tag, className, attributes }: Element): boolean {
  if (tag === "a" && PROFILE_ADDRESS.test(attributes.href ?? "")) return true;
  return (
    attributes.itemprop === "author" ||
    attributes.rel === "author" ||
    (NAME_CLASS.test(className) && !/badge/i.test(className))
  );
}

/** A guest sees no link to a profile. The name is then the one term of a list of facts about its bearer. */
function opensProfile({ parent: list, first }: Box, { blocks }: Outline): boolean {
  if (list?.first !== first || list.end - first < 2 || list.prose > 0) return false;
  return (
    list.element.children.filter((child) => isElement(child) && child.tag === "dt").length === 1 &&
    blocks
      .slice(first + 1, list.end)
      .some(({ box }) => hasHint(box.naming, NAMES) || /\d/.test(textOf(box.element)))
  );
}

/** Where class names say nothing, a name is known by the time of day that shares its box. */
function opensDateline(block: Block, page: Outline): boolean {
  const { first, end } = groupOf(block);
  const next = page.blocks[block.index + 1];
  const isPair = first === block.index && end === first + 2 && !block.level && block.times === 0;
  return (
    isPair && page.declared.isDiscussion && Boolean(next?.times && next.prose === 0 && isDate(next, page))
  );
}

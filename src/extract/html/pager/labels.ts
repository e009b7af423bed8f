import { closest, type Element, find, textOf } from "../dom/tree.js";

const NEXT_WORD =
  /^(?:go to (?:the )?)?(?:next(?![-.\w]| steps)|older|(?:zur )?nächste|weiter(?!l|e)|vor(?:wärts)?$|ältere|(?:page )?suivant|(?:página )?(?:siguiente|seguinte)|próxim|(?:pagina )?(?:successiv|seguente)|avanti|volgende|nästa|neste|næste|seuraava|następn|dalej|další|ďalš|következő|următo|înainte|sonraki|ileri|след|далее|дальше|впер[её]д|наступн|далі|επόμεν|التالي|الصفحة التالية|بعدی|הבא|अगला|ถัดไป|หน้าถัดไป|tiếp|trang sau|berikutnya|selanjutnya|下一?[页頁章]|后一?页|次の?ページ|次へ|次$|다음)/i;
const NEXT_SIGN = /^[>›»→▶►❯⟩＞]{1,2}$/;
const NEXT_NAME = /(?:^|[^a-z])next(?:$|[^a-z]|page|link|btn|button)|[a-z]Next/;
/** Blogs, shops and forums also lead from one item to the next, which is another document. */
const OTHER_ITEM =
  /\b(?:post|article|story|entry|thread|topic|product|project|recipe|episode|video|photo|image|slide|month)\b|beitrag|artikel|thema|artículo|entrada|articolo|wpis|artykuł|запись|статья|новость|тема|篇|記事/i;
const PAGE_OF =
  /(?:page|seite|página|pagina|strona|strana|sida|side|sivu|sayfa|страница|сторінка|σελίδα|صفحة|第|페이지)\s*:?\s*(\d{1,5})\s*(?:of|von|de|sur|di|van|z|av|af|из|з|από|من|\/|[页頁][\s,，/]*共)\s*(\d[\d,.]{0,6})/i;
const MAX_LABEL_CHARS = 200;

/** Each thing that a link is called: in its text, for screen readers, in its tooltip and by its picture. */
export function labelsOf(link: Element): string[] {
  const { attributes } = link;
  const picture = find(link, ({ tag }) => tag === "img");
  return [textOf(link), attributes["aria-label"], attributes.title, picture?.attributes.alt]
    .map((label) => label?.trim().slice(0, MAX_LABEL_CHARS).replace(/\s+/g, " ") ?? "")
    .filter(Boolean);
}

/** `word` if the link says so or is marked so; `sign` if it is only an arrow, which may also lead to the last page. */
export function saysNext(link: Element, labels: string[]): "word" | "sign" | undefined {
  const isMarked =
    /\bnext\b/.test(link.attributes.rel ?? "") ||
    link.attributes.accesskey === "n" ||
    closest(link, 1, ({ className }) => NEXT_NAME.test(className) && !/prev/i.test(className));
  if (isMarked || labels.some((label) => NEXT_WORD.test(label))) return "word";
  return labels.some((label) => NEXT_SIGN.test(label)) ? "sign" : undefined;
}

/** Only the opening words count: a title follows them. */
export const namesOtherItem = (labels: string[]): boolean =>
  labels.some((label) => OTHER_ITEM.test(label.split(/[:：]/, 1)[0]?.split(" ", 2).join(" ") ?? ""));

/** The number on a link of a pager. */
export function numberOn(labels: string[]): number | undefined {
  const digits = /^(?:\p{L}{4,10} ?|[.…[( 第]{1,4})?(\d{1,3}(?:[,.]?\d{3})?)[\])页]?$/u.exec(
    labels[0] ?? "",
  )?.[1];
  return digits ? wholeNumber(digits) : undefined;
}

/** From words such as "Page 2 of 7". */
export function statedPosition(text: string): { number: number; count: number } | undefined {
  const [, number, count] = PAGE_OF.exec(text) ?? [];
  return number && count ? { number: Number(number), count: wholeNumber(count) } : undefined;
}

const wholeNumber = (digits: string): number => Number(digits.replace(/\D/g, ""));

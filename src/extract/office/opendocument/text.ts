// OpenDocument's text, which is the same in a document, a cell and a slide.
import { setOf } from "../../html/dom/tree.js";
import { type Block, type ParagraphFormat, paragraph, remark, type Table } from "../content/blocks.js";
import { Counter } from "../content/numbering.js";
import { PAGE_MARK, type Reading } from "../content/reading.js";
import { type Look, layered } from "../content/runs.js";
import { Story } from "../content/story.js";
import { embeddedBlocks } from "../embedded.js";
import type { Part } from "../package.js";
import { child, descendants, elements, isTrue, textIn, type Xml } from "../xml.js";
import { answerOfControl, answerOfField, chartOf, formulaOf } from "./objects.js";
import { Styles } from "./styles.js";

const UNSHOWN =
  setOf(`tracked-changes forms number note-citation title desc creator date date-string creator-initials
  sender-initials binary-data event-listeners enhanced-geometry notes table-of-content-source alphabetical-index-source
  illustration-index-source table-index-source object-index-source user-index-source bibliography-source script`);
export const SHAPES = setOf("frame custom-shape rect ellipse circle polygon path line connector caption g");
const CHARACTERS = new Map(Object.entries({ s: " ", tab: "\t", "line-break": "\n" }));
/** A table in text repeats a row or a cell only a few times. */
const MAX_REPEATS = 100;

interface Place {
  story: Story;
  look: Look;
  /** White space between paragraphs is only the layout of the XML. */
  isInParagraph?: boolean;
  list?: { style: string; depth: number; counter: Counter };
  /** Gives the first paragraph of a list's item its label. */
  takeItem?: () => ParagraphFormat["item"];
}

export const repeatsOf = ({ attributes }: Xml, what: "rows" | "columns"): number =>
  Number(attributes[what === "rows" ? "number-rows-repeated" : "number-columns-repeated"] ?? 1);
export const spanOf = ({ attributes }: Xml, what: "rows" | "columns"): number =>
  Number(attributes[what === "rows" ? "number-rows-spanned" : "number-columns-spanned"] ?? 1);

export class TextReader {
  private readonly controls = new Map<string | undefined, Xml>();
  private readonly deletions = new Set<string | undefined>();
  private isDeleted = false;
  private readonly headings = new Counter();
  /** By a list's id, and by its style for the last list that had it. */
  private readonly counters = new Map<string, Counter>();

  constructor(
    private readonly root: Part,
    readonly styles: Styles,
    readonly reading: Reading,
  ) {}

  /** Takes in the forms and tracked changes to which the text refers. */
  prepare(body: Xml | undefined): void {
    for (const form of descendants(body, "form"))
      for (const control of elements(form)) this.controls.set(control.attributes.id, control);
    for (const region of descendants(body, "changed-region")) {
      this.reading.hasChanges = true;
      if (child(region, "deletion")) this.deletions.add(region.attributes.id);
    }
  }

  blocksOf(nodes: Xml["children"] | undefined, look: Look = {}): Block[] {
    const story = new Story(this.reading);
    this.read(nodes, { story, look });
    return story.take();
  }

  commentOf(annotation: Xml): Block[] {
    return remark("Comment", textIn(child(annotation, "creator")), this.blocksOf(annotation.children));
  }

  private read(nodes: Xml["children"] | undefined, place: Place): void {
    for (const node of nodes ?? []) {
      const look = this.isDeleted ? { ...place.look, deleted: true } : place.look;
      if (typeof node === "string") {
        if (place.isInParagraph) place.story.text(node.replace(/[\n\r\t ]+/g, " "), look);
      } else if (!this.readBlock(node, place)) this.readInline(node, place, look);
    }
  }

  /** Returns whether the node is a block. */
  private readBlock(node: Xml, place: Place): boolean {
    const { name, attributes } = node;
    if (name === "p" || name === "h") this.readParagraph(node, place);
    else if (name === "list") this.readList(node, place);
    else if (name === "table") place.story.addBlock(this.tableOf(node, place.look));
    else if (name === "section") {
      const hidden = attributes.display === "none" || isTrue(attributes["is-hidden"]);
      if (this.reading.shows({ hidden }, textIn(node))) this.read(node.children, place);
    } else return false;
    return true;
  }

  private readInline(node: Xml, place: Place, look: Look): void {
    const { name, attributes, children } = node;
    const { story } = place;
    const within = (own: Look): void => this.read(children, { ...place, look: layered(place.look, own) });
    if (name === "span") within(this.styles.of("text", attributes["style-name"]).look);
    else if (name === "a") within({ href: attributes.href });
    else if (CHARACTERS.has(name))
      story.literal(
        (CHARACTERS.get(name) ?? "").repeat(Math.min(MAX_REPEATS, Number(attributes.c ?? 1))),
        look,
      );
    else if (name === "hidden-text") within({ hidden: isTrue(attributes["is-hidden"]) || undefined });
    else if (name === "page-number") story.literal(PAGE_MARK, look);
    else if (name === "ruby-text") story.literal(`(${textIn(node)})`, look);
    else if (name === "fieldmark") story.literal(answerOfField(node), look);
    else if (name === "control")
      story.literal(` ${answerOfControl(this.controls.get(attributes.control))} `, look);
    else if (name === "annotation") story.aside(this.commentOf(node));
    else if (name === "change-start" || name === "change-end") {
      if (this.deletions.has(attributes["change-id"])) this.isDeleted = name === "change-start";
    } else if (name === "note") {
      if (this.reading.shows(look)) story.add(this.reading.footnote(this.blocksOf(children)));
    } else if (SHAPES.has(name)) {
      if (this.reading.shows(look, textIn(node))) this.readShape(node, story);
    } else if (!UNSHOWN.has(name) || (place.isInParagraph && /^(?:title|date|creator)$/.test(name)))
      this.read(children, place);
  }

  private readParagraph(node: Xml, place: Place): void {
    const { attributes } = node;
    const {
      look: styled,
      heading: styledHeading,
      role,
    } = this.styles.of("paragraph", attributes["style-name"]);
    const hidden = isTrue(descendants(node, "hidden-paragraph")[0]?.attributes["is-hidden"]) || undefined;
    const look = layered(place.look, styled, { hidden });
    const level = node.name === "h" ? Number(attributes["outline-level"] ?? 1) : undefined;
    this.read(node.children, { story: place.story, look, isInParagraph: true });
    const restart = isTrue(attributes["restart-numbering"])
      ? Number(attributes["start-value"] ?? 1)
      : undefined;
    const isNumbered = level && !place.list && !isTrue(attributes["is-list-header"]);
    const item = isNumbered
      ? { depth: 0, label: this.headings.next(this.styles.levels(), level - 1, restart) }
      : place.takeItem?.();
    if (!this.isDeleted)
      place.story.endParagraph({
        heading: level ?? styledHeading,
        role,
        item: look.hidden ? undefined : item,
      });
  }

  private readList(node: Xml, place: Place): void {
    const { attributes } = node;
    const ofParagraph = this.styles.of(
      "paragraph",
      child(node, "list-item", "p")?.attributes["style-name"],
    ).list;
    const style = attributes["style-name"] ?? place.list?.style ?? ofParagraph ?? "";
    const continued =
      attributes["continue-list"] ?? (isTrue(attributes["continue-numbering"]) ? `style ${style}` : "");
    const counter = place.list?.counter ?? this.counters.get(continued) ?? new Counter();
    for (const key of [`style ${style}`, attributes.id]) if (key) this.counters.set(key, counter);
    const list = { style, counter, depth: (place.list?.depth ?? -1) + 1 };
    const levels = this.styles.levels(style);
    for (const item of elements(node)) {
      const start = item.attributes["start-value"];
      let isFirst =
        item.name === "list-item" &&
        elements(item)[0]?.name !== "list" &&
        levels[list.depth]?.format !== "none";
      const takeItem = (): ParagraphFormat["item"] => {
        if (!isFirst) return undefined;
        isFirst = false;
        return {
          depth: list.depth,
          label: counter.next(levels, list.depth, start ? Number(start) : undefined),
        };
      };
      this.read(item.children, { ...place, list, takeItem });
    }
  }

  private tableOf(table: Xml, look: Look): Table {
    const repeated = (node: Xml, what: "rows" | "columns"): Xml[] =>
      Array.from({ length: Math.min(MAX_REPEATS, repeatsOf(node, what)) }, () => node);
    const isShaded = ({ name, attributes }: Xml): boolean | undefined =>
      this.styles.of(name, attributes["style-name"]).look.isShaded ||
      this.styles.of("table-cell", attributes["default-cell-style-name"]).look.isShaded;
    const isShadedTable =
      "template-name" in table.attributes || [table, ...descendants(table, "table-column")].some(isShaded);
    const rows = descendants(table, "table-row").flatMap((row) => repeated(row, "rows"));
    return {
      rows: rows.map((row) =>
        elements(row)
          .filter(({ name }) => name.endsWith("table-cell"))
          .flatMap((cell) => repeated(cell, "columns"))
          .map((cell) =>
            cell.name === "table-cell"
              ? {
                  blocks: this.blocksOf(cell.children, look),
                  across: spanOf(cell, "columns"),
                  down: spanOf(cell, "rows"),
                  isShaded: isShadedTable || isShaded(row) || isShaded(cell),
                }
              : undefined,
          ),
      ),
    };
  }

  /** A chart, a formula or a spreadsheet. */
  private objectOf(object: Xml): Block[] | undefined {
    const content =
      elements(object).find(({ name }) => name !== "p") ??
      this.root.at(`${object.attributes.href}/content.xml`).xml();
    if (content.name === "math") return [{ runs: [formulaOf(content)] }];
    const sheets = elements(child(content, "body", "spreadsheet"), "table");
    if (sheets.length === 0) return chartOf(content);
    const reader = new TextReader(
      this.root,
      new Styles().add(child(content, "automatic-styles")),
      this.reading,
    );
    return sheets.flatMap((sheet) => [
      paragraph(`Embedded sheet: ${sheet.attributes.name}`),
      ...reader.blocksOf([sheet], { isShaded: true }),
    ]);
  }

  private readShape(shape: Xml, story: Story): void {
    const [own, foreign] = [child(shape, "object"), child(shape, "object-ole")];
    if (own || foreign) {
      const bytes = (): Buffer => this.root.at(foreign?.attributes.href ?? ".").bytes;
      story.object((own && this.objectOf(own)) ?? embeddedBlocks(bytes, this.reading));
      return;
    }
    const { look } = this.styles.of("graphic", shape.attributes["style-name"]);
    story.aside(this.blocksOf(shape.children, { strike: look.strike, font: look.font }));
    const description = textIn(child(shape, "desc")) || textIn(child(shape, "title"));
    if (child(shape, "image") && !child(shape, "table") && description) story.literal(` ${description} `, {});
  }
}

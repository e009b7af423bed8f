// What the HTML standard's tree building says of each tag.
import { setOf } from "./tree.js";

export const VOID_TAGS: ReadonlySet<string> = setOf(
  "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr",
);
export const HEADING_TAGS: string[] = ["h1", "h2", "h3", "h4", "h5", "h6"];

/** These open again after a block that cut them short. */
export const FORMATTING_TAGS: ReadonlySet<string> = setOf(
  "a b big code em font i nobr s small strike strong tt u",
);

/** Formatting neither enters nor leaves these. To a browser that runs scripts, `noscript` is as closed as a template. */
const SEALED = "applet caption marquee noscript object td template th";
export const SEALED_TAGS: ReadonlySet<string> = setOf(SEALED);

/** HTML goes on inside these parts of a drawing or a formula. */
const HOSTS = "desc foreignobject mi mn mo ms mtext title";
export const HOST_TAGS: ReadonlySet<string> = setOf(HOSTS);

/** An end tag cannot reach past these. */
export const SCOPE_TAGS: ReadonlySet<string> = setOf(`${SEALED} table`);

const PARAGRAPH_ENDERS = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext pre search section
  summary table ul xmp`;
export const ENDS_PARAGRAPH: ReadonlySet<string> = setOf(PARAGRAPH_ENDERS);

const TABLE_PARTS = "caption col colgroup tbody td tfoot th thead tr";
export const TABLE_PART_TAGS: ReadonlySet<string> = setOf(TABLE_PARTS);
/** What else is put in these goes before the table. */
export const GRID_TAGS: ReadonlySet<string> = setOf("colgroup table tbody tfoot thead tr");

/** The end tag of an inline element cannot reach past these. */
export const SPECIAL_TAGS: ReadonlySet<string> = setOf(
  `${PARAGRAPH_ENDERS} ${SEALED} ${TABLE_PARTS} button select`,
);

/** These end a drawing or a formula that was left open. */
export const ENDS_FOREIGN: ReadonlySet<string> =
  setOf(`b big blockquote br center code dd div dl dt em embed h1 h2 h3
  h4 h5 h6 hr i img li listing menu nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`);

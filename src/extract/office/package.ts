// Office's newer formats, OpenDocument and EPUB are ZIP archives of XML files.
import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { unzipSync } from "fflate";
import { MEGABYTE } from "../../config/limits.js";
import { Failure } from "../../contract/failure.js";
import { bodyText } from "../../text/body-text.js";
import { tooMuchInside } from "../failures.js";
import { elements, type Xml } from "./xml.js";
import { type Consume, readXml } from "./xml-reader.js";

const MAX_EXPANDED_BYTES = 200 * MEGABYTE;
const MAX_ENTRIES = 20_000;
/** Pictures, films, fonts and the like, of which only a description is read. */
const MEDIA =
  /\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|webp|mp[34]|m4a|mov|wmv|wav|avi|[ot]tf|odttf|fntdata|woff2?)$/i;

interface Relation {
  /** The last word of its type, such as `comments`. */
  kind: string;
  /** The name of a part, or an address. */
  target: string;
}

/** Names of parts ignore case, and some programs write them with Windows' separator. */
const keyOf = (name: string): string => name.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();

/** One file of an archive. It may be missing, and is then empty. */
export class Part {
  private relationsById: Map<string, Relation> | undefined;

  constructor(
    private readonly files: Map<string, Uint8Array>,
    readonly name: string,
  ) {}

  get exists(): boolean {
    return this.files.has(keyOf(this.name));
  }

  get bytes(): Buffer {
    const bytes = this.files.get(keyOf(this.name)) ?? new Uint8Array();
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get text(): string {
    return bodyText({ body: this.bytes, mediaType: "application/xml" });
  }

  xml(consume?: Consume): Xml {
    return readXml(this.bytes, consume);
  }

  /** The part at a path that starts from this one's folder. */
  at(path: string): Part {
    const whole = (name: string): Part =>
      new Part(this.files, posix.resolve("/", posix.dirname(this.name), name.replaceAll("\\", "/")).slice(1));
    return whole(path).exists ? whole(path) : whole(percentDecoded(path));
  }

  private get relations(): Map<string, Relation> {
    this.relationsById ??= new Map(
      elements(this.at(`_rels/${posix.basename(this.name)}.rels`).xml()).map(
        ({ attributes: { Id = "", Type = "", Target = "" } }) => [
          Id,
          { kind: posix.basename(Type), target: Target },
        ],
      ),
    );
    return this.relationsById;
  }

  /** Where one of its links leads. */
  addressOf(id: string | undefined): string | undefined {
    return this.relations.get(id ?? "")?.target;
  }

  linked(id: string | undefined): Part {
    return this.at(this.addressOf(id) ?? ".");
  }

  related(kind: string): Part[] {
    return [...this.relations.values()]
      .filter((each) => each.kind === kind)
      .map(({ target }) => this.at(target));
  }

  /** The XML of the first related part of a kind. */
  relatedXml(kind: string): Xml | undefined {
    return this.related(kind)[0]?.xml();
  }
}

/** The archive's root. It refuses an archive that expands past the limit, before it unpacks anything. */
export function openPackage(body: Uint8Array, refusal: () => Error): Part {
  let [bytes, entries] = [0, 0];
  try {
    unzipSync(body, {
      filter({ name, originalSize }): boolean {
        if (!MEDIA.test(name)) bytes += originalSize;
        if (bytes > MAX_EXPANDED_BYTES || ++entries > MAX_ENTRIES) throw tooMuchInside();
        return false;
      },
    });
    const files = Object.entries(unzipSync(body, { filter: ({ name }) => !MEDIA.test(name) }));
    return new Part(new Map(files.map(([name, file]) => [keyOf(name), file])), "");
  } catch (error) {
    throw error instanceof Failure ? error : refusal();
  }
}
